#!/usr/bin/env bash
# usage: lint.sh [--fix | CHECK...]
#
# Runs every linter, or those named, on all files that git tracks or would track. --fix formats them instead.
set -euo pipefail
# shellcheck source=scripts/paths.sh
. "$(dirname "$0")/paths.sh"
cd "$checkout"
PATH=$tools/venv/bin:$tools/buildifier/bin:$PATH

all=$(git ls-files --cached --others --exclude-standard --deduplicate)

# Prints the files whose path matches an extended regular expression.
matching() {
    local file
    while read -r file; do
        if [[ $file =~ $1 && -f $file ]]; then echo "$file"; fi
    done <<<"$all"
}

shell_scripts() {
    local file line
    matching . | while read -r file; do
        IFS= read -r -n 80 line <"$file" || true
        if [[ $file =~ \.(sh|bash)$ || $line =~ ^#!.*[/\ ](ba)?sh$ ]]; then echo "$file"; fi
    done
}

on_files() { xargs --no-run-if-empty --delimiter='\n' "$@"; }

c_files() { matching '\.(c|h|cc)$'; }
starlark_files() { matching '(\.bzl|\.bazel|(^|/)(BUILD|WORKSPACE))$'; }

check_clang-format() { c_files | on_files clang-format --dry-run --Werror; }

# The examples need include folders that only their own builds know. With its default of 225,000 steps for a
# function, the static analyzer takes five times as long.
check_clang-tidy() {
    matching '\.c$' | sed '/^examples\//d' |
        on_files -P "$(nproc)" -I{} clang-tidy --quiet {} -- \
            -std=c11 -D_XOPEN_SOURCE=700 -Iinclude -Ilib -Itoolchain -Itests/unit \
            -Xclang -analyzer-config -Xclang max-nodes=50000 2>&1 |
        sed -E '/^[0-9]+ warnings? generated\.$/d'
}

# Bazel 4 to 7 have the C++, Java, proto and Python rules built in, and offline nowhere to load them from.
check_buildifier() {
    if ! command -v buildifier >/dev/null && ! command -v micromamba >/dev/null; then
        echo "skipped: there is no buildifier, and no micromamba to install it with"
        return
    fi
    # Canonical repository names are the only ones that every project is sure to have.
    local native=-canonical-repository,-native-cc-binary,-native-cc-common,-native-cc-import,-native-cc-library,-native-cc-proto
    native+=,-native-cc-objc-library,-native-cc-shared-library,-native-cc-test,-native-cc-toolchain
    native+=,-native-cc-toolchain-suite,-native-java-binary,-native-java-import,-native-java-library
    native+=,-native-java-runtime,-native-java-toolchain,-native-py,-native-proto,-native-proto-lang-toolchain
    starlark_files | on_files buildifier -mode=check -lint=warn "-warnings=$native"
}

# buildifier wraps no lines.
check_starlark-width() {
    # shellcheck disable=SC2016
    starlark_files | on_files awk 'length > 120 { print FILENAME ":" FNR ": over 120 columns"; bad = 1 } END { exit bad }'
}

check_layers() { scripts/check-layers.sh; }
check_shellcheck() { shell_scripts | on_files shellcheck --external-sources; }
check_ruff() { matching '\.py$' | on_files ruff check --no-cache --quiet; }
check_ruff-format() { matching '\.py$' | on_files ruff format --no-cache --quiet --diff; }
check_mypy() { matching '^(packaging|bzl)/.*\.py$' | on_files mypy --cache-dir=/dev/null --ignore-missing-imports; }
check_mandoc() { matching '^docs/man/' | on_files mandoc -Tlint -Wwarning; }

if [[ ${1-} == --fix ]]; then
    c_files | on_files clang-format -i
    matching '\.py$' | on_files ruff format --no-cache --quiet
    if command -v buildifier >/dev/null; then starlark_files | on_files buildifier; fi
    exit
fi

(($#)) || set -- layers clang-format buildifier starlark-width shellcheck ruff ruff-format mypy mandoc clang-tidy
failed=()
for check; do
    echo "lint: $check"
    "check_$check" || failed+=("$check")
done
if ((${#failed[@]})); then
    echo "lint: failed: ${failed[*]}" >&2
    exit 1
fi
