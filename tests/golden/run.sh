#!/usr/bin/env bash
# usage: run.sh [--update] PREFIX STANDIN [PATTERN]
#
# Runs the golden cases whose file or name has PATTERN against the crosstie installed in PREFIX.
# README.md describes the cases.
# shellcheck disable=SC2119,SC2120,SC2317 # the verbs are called by the cases
set -uo pipefail
export LC_ALL=C

update=
[[ ${1-} != --update ]] || { update=1 && shift; }
built=$(realpath "$1") standin=$(realpath "$2") pattern=${3-}
here=$(dirname "$(realpath "$0")")

if [[ $(uname -sm) != "Linux x86_64" ]]; then
    echo "golden: skipped: the cases describe a site on Linux x86_64"
    exit 0
fi

# Not under /tmp, which changes the rc file.
scratch=$(realpath "$(mktemp -d "${CROSSTIE_SCRATCH:-/var/tmp}/crosstie-golden.XXXXXX")")
trap 'rm -rf "$scratch"' EXIT

# The cases run a copy of the product, because its path reaches the output: under /tmp it adds a mount to the rc
# file, and with a space it is quoted.
product=$scratch/product
mkdir "$product" && cp -a "$built"/{bin,libexec,share} "$product" || exit

make_site() {
    local program
    mkdir -p "$1" && cd "$1" || exit
    mkdir -p ws tmp home usr/{bin,include/c++,include/python3.11,local/include,lib/gcc/include} \
        llvm/{bin,lib/clang/14/include} cuda/{bin,include,nvvm} rocm/bin cross/{bin,usr/include} \
        sdk/{usr/include,Frameworks} apple/bin
    for program in usr/bin/{gcc,g++,ar,as,ld,nm,strip,objcopy,objdump,gcov,rm,python3,bazel} \
        llvm/bin/{clang,clang++,llvm-ar,llvm-cov,llvm-dwp,llvm-profdata} cuda/bin/nvcc rocm/bin/hipcc \
        cross/bin/aarch64-linux-gnu-{gcc,g++,ar,as,ld,strip} apple/bin/libtool; do
        cp "$standin" "$program"
    done
    touch ws/{WORKSPACE,a.c,b.c,a.cc,b.cc,a.cu,a.hip,a.m,a.S} cuda/include/cuda.h usr/include/{stdc-predef.h,python3.11/Python.h}
    printf '\177ELF' >usr/lib/gcc/libstdc++.so
}

# The verbs. Each runs in the workspace, with the case's variables in `variables`.

var() { variables+=("$@"); }

file() {
    [[ $1 != */* || -d ${1%/*} ]] || mkdir -p "${1%/*}"
    [[ $1 == */ ]] || printf '%b' "${2-}" >"$1"
}

script() { file "$1" "#!/bin/sh\n$2\n" && chmod +x "$1"; }
config() { file crosstie.yaml "$1\n"; }

site() {
    # Left alone, clang would take the CUDA toolkit of the machine that runs the tests.
    local clang=("PATH=$root/usr/bin:$root/llvm/bin" "CUDA_HOME=$root/cuda")
    case $1 in
    clang) var CC=clang "${clang[@]}" ;;
    cross) var "CC=$root/cross/bin/aarch64-linux-gnu-gcc" CC_FOR_BUILD=gcc ;;
    darwin)
        var "CC=clang --target=arm64-apple-darwin21 -isysroot $root/sdk" CC_FOR_BUILD=gcc "${clang[@]}" \
            "LIBTOOL=$root/apple/bin/libtool"
        ;;
    nvcc) var "CUDA_HOME=$root/cuda" ;;
    hipcc) var "ROCM_PATH=$root/rocm" ;;
    *) echo "there is no site $1" ;;
    esac
}

# Runs a command with the given NAME=VALUE words as its whole environment, and reports a failure.
alone() { env -i "TMPDIR=$root/tmp" "$@" || echo "[exit $?]"; }

crosstie() {
    local more=()
    while [[ ${1-} == [A-Z]*=* ]]; do more+=("$1") && shift; done
    alone "${variables[@]}" "${more[@]}" "$product/bin/crosstie" "$@"
    generated=1
}

generate() { crosstie generate --bazel-version=7.7.1 "$@" | grep '^\[exit'; generated=1; }
explain() { [[ $generated ]] || generate; crosstie explain -- "$@"; }

call() {
    local more=() tool
    [[ $generated ]] || generate
    while [[ $1 == [A-Z]*=* ]]; do more+=("$1") && shift; done
    tool=crosstie_toolchain/bin/$1
    [[ -e $tool ]] || tool=$(dirname "$(realpath crosstie_toolchain/bin/cc)")/$1
    alone STANDIN_SHOW=1 "${more[@]}" "$tool" "${@:2}"
}

# Prints the entries of a generated file that match, each on one line. Entries of site.bzl are named as in YAML.
show() {
    [[ $generated ]] || generate
    awk -v wanted="${2-}" '
        function flush() { if (entry != "" && entry ~ wanted) print entry; entry = "" }
        FILENAME ~ /bzl$/ && / = struct\($/ { section = /^ / ? $1 "." : ""; next }
        FILENAME ~ /bzl$/ { if (sub(/,$/, "") && /=/) { sub(/^ +/, section); entry = $0; flush() } next }
        FILENAME ~ /yaml$/ && sub(/^- /, " ") { entry = entry $0; next }
        { flush(); entry = $0 }
        END { flush() }' "crosstie_toolchain/current/$1"
}

# Prints a case file again, with the output that its cases give now.
replay() {
    local line name selected='' number=0 root variables generated
    while IFS= read -r line; do
        if [[ $line == '== '* ]]; then
            name="${1#"$here"/}: ${line#== }" selected=
            if [[ $name == *"$pattern"* ]]; then
                selected=1 root=$2/$((++number)) generated=
                variables=("PATH=$root/usr/bin" "HOME=$root/home" "XDG_CACHE_HOME=$root/cache")
                cp -a "$scratch/site" "$root" && cd "$root/ws" || exit
                echo "$name" >>"$2/ran"
            fi
        fi
        [[ $selected && $line == '|'* ]] || printf '%s\n' "$line"
        if [[ $selected && $line == [a-z]* ]]; then
            eval "${line//\~/$root}" >"$2/output" 2>&1 </dev/null
            while IFS= read -r line || [[ $line ]]; do printf '| %s\n' "${line//$root/\~}"; done <"$2/output"
        fi
    done <"$1"
}

normalize() {
    sed -E "/^\|/ {
        s#$product#PRODUCT#g
        s/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/ID/g
        s#~/tmp/crosstie-[0-9]+/[0-9a-f]{16}#STORE#g
        s#~/tmp/(crosstie-call-|crosstie-[0-9]+/kept-|crosstie-probe-)[A-Za-z0-9]{6}#SCRATCH#g
        s#/proc/[0-9]+/fd/#/proc/PID/fd/#g
        s#(crosstie-objects)[A-Za-z0-9]{6}#\1#g
        s/ [0-9]+(-[0-9a-f]{8})?=~/ STAMP=~/g
        s/ +$//
    }"
}

run_file() {
    local work
    work=$(mktemp -d "$scratch/XXXXXX")
    replay "$1" "$work" | normalize >"$work/actual"
    if [[ $update ]]; then
        cp "$work/actual" "$1"
    else
        diff -u -F '^== ' --label "${1#"$PWD"/}" --label now "$1" "$work/actual" >"$work/diff"
    fi
}

(make_site "$scratch/site")
for cases in "$here"/cases/*.txt; do
    run_file "$cases" &
done
wait

shopt -s nullglob
cat /dev/null "$scratch"/*/diff >"$scratch/diffs"
cat "$scratch/diffs"
ran=$(cat /dev/null "$scratch"/*/ran | wc -l)
if [[ -s $scratch/diffs ]]; then
    echo "golden: the output differs in $(grep -c '^@@' "$scratch/diffs") places; if that is right, run make golden-update"
    exit 1
fi
echo "golden: $ran passed, 0 failed"
((ran > 0)) || exit 5 # as pytest does when nothing is selected
