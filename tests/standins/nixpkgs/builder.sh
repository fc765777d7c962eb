# shellcheck shell=bash disable=SC2154,SC1091,SC2086
# The steps of stdenv's generic builder that matter here, in its order: hooks are read before PATH has the inputs.
postHooks=() inputs=
for input in ${nativeBuildInputs-}; do
    [[ ! -f $input/nix-support/setup-hook ]] || source "$input/nix-support/setup-hook"
    inputs+=$input/bin:
done
export PATH=$inputs/host/bin CC=gcc CXX=g++
for hook in "${postHooks[@]}"; do "$hook"; done

if [[ ${buildCommand-} ]]; then
    eval "$buildCommand"
    exit
fi
mkdir source && tar -xf "$src" -C source --strip-components=1 --no-same-owner && cd source || exit
eval "${buildPhase:-make -s -j2 CFLAGS=-O0 $makeFlags}"
[[ ${dontInstall-} ]] || eval "${installPhase:-make -s install $makeFlags}"
if [[ ${setupHook-} ]]; then
    mkdir "$out/nix-support"
    sed "s|@out@|$out|g" "$setupHook" >"$out/nix-support/setup-hook"
fi
