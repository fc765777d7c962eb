package:
  name: crosstie
  version: 0.1.0

# `make dist` writes a copy of this recipe that has a source archive and its hash.
source:
  path: ../..

build:
  number: 0
  skip: win
  # The wrappers are copied into each workspace, where an rpath to this package would lead nowhere. So they
  # take libyaml and zlib from the archives even where the C library cannot be static.
  script:
    - make -j"$CPU_COUNT" BUILD=build-conda WRAPPER_LIBS="-Wl,$PREFIX/lib/libyaml.a,$PREFIX/lib/libz.a"
    - make install BUILD=build-conda
    # Recipes edit this file of bazel-toolchain with sed, which fails for a missing one.
    - mkdir -p "$PREFIX/share/bazel_toolchain"
    - echo "crosstie does not read this file." >"$PREFIX/share/bazel_toolchain/CROSSTOOL.template"

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ stdlib('c') }}
    - make
  host:
    - yaml
    - zlib
    - xxhash
    - jansson
    - if: linux
      then: libuuid
  # All of xxHash that is used is compiled in from its header.
  ignore_run_exports:
    from_package:
      - xxhash
  # For programs that link libcrosstie.a.
  run:
    - yaml
    - zlib
  run_constraints:
    # Both install bin/gen-bazel-toolchain.
    - bazel-toolchain <0a0

tests:
  - script:
      - crosstie --version
  - package_contents:
      bin:
        - gen-bazel-toolchain
      files:
        - libexec/crosstie/cc_wrapper
        - libexec/crosstie/python_shim

about:
  license: MIT
  license_file: LICENSE
  summary: Bazel builds with the compilers, libraries and Python of your shell
