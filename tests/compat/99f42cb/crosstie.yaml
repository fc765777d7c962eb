# Every key of this release, but for `repositories`, which project.tar.gz has.
target:
  cc: gcc -m64
  cxx: g++
  launcher: /@HOST/launch
  cppflags: -DTARGET_PP
  cflags: [-O1, "-DTEXT=a b"]
  cxxflags: -std=c++20
  ldflags: ["-Wl,-z,now", -lm]
  prefixes: [/@HOST/zlib]
  drop: ["-mcpu=*", /@HOST/dropped]
  sysroot: /@HOST/sysroot
  rpath: true
  tools:
    ar: ar
    as: as
    dwp: llvm-dwp
    gcov: gcov
    hipcc: /@HOST/rocm/bin/hipcc
    ld: ld
    libtool: libtool
    llvm-cov: llvm-cov
    llvm-profdata: llvm-profdata
    nm: nm
    objcopy: objcopy
    objdump: objdump
    strip: strip -x
exec:
  cc: /@HOST/llvm/bin/clang
  cxx: /@HOST/llvm/bin/clang++
  launcher: []
  cppflags: -DEXEC_PP
  cflags: -O0
  cxxflags: -DEXEC_CXX
  ldflags: -s
  prefixes: /@HOST/tools
  drop: -march=*
  sysroot: /@HOST
  rpath: false
  tools: {strip: strip -S}
headers:
  hide: [absl, google/protobuf]
  allow: mlir
site:
  watch: true
env:
  keep: SITE_*
  set: {TZ: UTC}
python:
  interpreter: python3
  headers: site
  others: []
  fallback: site
cuda:
  compiler: /@HOST/cuda/bin/nvcc
  path: /@HOST/cuda
bazel:
  force: false
  version: 7.7.1
