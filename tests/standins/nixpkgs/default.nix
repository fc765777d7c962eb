# As much of nixpkgs as crosstie's package and the manual's example use. The compilers and libraries are the machine's,
# which the sandbox has under /host.
{ bazelScript }:
let
  pkgs = rec {
    callPackage = file: _: let make = import file; in make (builtins.intersectAttrs (builtins.functionArgs make) pkgs);
    lib = {
      optional = condition: item: if condition then [ item ] else [ ];
      genAttrs = names: value: builtins.listToAttrs (map (name: { inherit name; value = value name; }) names);
      escapeShellArgs = words: toString (map (word: "'${word}'") words);
      fetchers.proxyImpureEnvVars = [ ];
    };
    fetchurl = { url ? builtins.head urls, urls ? [ ], sha256, name ? baseNameOf url }:
      builtins.fetchurl { inherit url sha256 name; };
    stdenv.hostPlatform.isLinux = true;
    stdenv.mkDerivation = given:
      let attributes = if builtins.isFunction given then given attributes else given;
      in derivation ({
        name = "${attributes.pname}-${attributes.version}";
        system = builtins.currentSystem;
        builder = "/host/bin/bash";
        args = [ "-e" ./builder.sh ];
      } // removeAttrs attributes [ "meta" "passthru" ]) // attributes.passthru or { };
    runCommand = name: _: buildCommand: stdenv.mkDerivation { inherit name buildCommand; };
    bazel = runCommand "bazel" { } "install -D ${builtins.toFile "bazel" bazelScript} $out/bin/bazel";
    cacert = "/host";
    jansson = "/host";
    libuuid = "/host";
    libyaml = "/host";
    xxHash = "/host";
    zlib = "/host";
  };
in
pkgs
