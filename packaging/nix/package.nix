# For callPackage. As one of nativeBuildInputs, it makes `bazel` run `crosstie bazel`.
{
  lib,
  stdenv,
  fetchurl,
  cacert,
  jansson,
  libuuid,
  libyaml,
  xxHash,
  zlib,
}:

stdenv.mkDerivation {
  pname = "crosstie";
  version = "0.1.0";
  # `make dist` writes a copy of this file that has a source archive and its hash.
  src = ../..;

  buildInputs = [ jansson libyaml xxHash zlib ] ++ lib.optional stdenv.hostPlatform.isLinux libuuid;
  makeFlags = [ "BUILD=build-nix" "PREFIX=${placeholder "out"}" ];
  enableParallelBuilding = true;
  setupHook = ./setup-hook.sh;
  # crosstie knows its own scripts by their first two lines.
  dontPatchShebangs = true;

  # The bundle of a derivation's sources and inputs, as a fixed-output derivation.
  passthru.fetchBundle =
    attributes:
    { targets, hash, flags ? [ ] }:
    let
      shared = lib.genAttrs [
        "src"
        "srcs"
        "sourceRoot"
        "patches"
        "postPatch"
        "nativeBuildInputs"
        "buildInputs"
        "CROSSTIE_REPOSITORIES_SITE"
      ] (name: null);
    in
    stdenv.mkDerivation (
      builtins.intersectAttrs shared attributes
      // {
        name = "${attributes.pname}-${attributes.version}-bundle";
        buildPhase = "crosstie fetch $out ${lib.escapeShellArgs (flags ++ targets)}";
        dontConfigure = true;
        dontInstall = true;
        dontFixup = true;
        SSL_CERT_FILE = "${cacert}/etc/ssl/certs/ca-bundle.crt";
        impureEnvVars = lib.fetchers.proxyImpureEnvVars;
        outputHashMode = "recursive";
        outputHash = hash;
      }
    );

  meta = {
    description = "Bazel builds with the compilers, libraries and Python of your shell";
    license = lib.licenses.mit;
    mainProgram = "crosstie";
    platforms = lib.platforms.unix;
  };
}
