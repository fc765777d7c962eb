#!/usr/bin/env bash
# Called by setup.sh: fills a local conda channel, so that the tests can build recipes with no network.
set -euo pipefail
# shellcheck source=scripts/paths.sh
. "$(dirname "$0")/paths.sh"

channel=$tools/channel
cache=$(micromamba info --json | python3 -c 'import json, sys; print(json.load(sys.stdin)["package cache"][0])')

# add PLATFORM SPEC...: all that an environment of those needs.
add() {
    local create=(micromamba create -y -p "$channel/.unused" --override-channels -c conda-forge --platform "$@")
    "${create[@]}" --download-only
    "${create[@]}" --dry-run --json | python3 -c '
import json, sys
for package in json.load(sys.stdin)["actions"]["LINK"]:
    print(package["subdir"], package["fn"])' | while read -r subdir name; do
        mkdir -p "$channel/$subdir"
        file=$(find "$cache" -maxdepth 5 \( -path "*/$subdir/$name" -o -path "$cache/$name" \) -print -quit)
        ln -f "$file" "$channel/$subdir" 2>/dev/null || cp "$file" "$channel/$subdir"
    done
    rm -rf "$channel/.unused"
}

add linux-64 gxx_linux-64=14 gxx_linux-aarch64=14 bazel=7.7.1 python=3.14 make sed yaml zlib libuuid xxhash jansson
add linux-64 zlib=1.2.13 # for a test that upgrades it
add linux-aarch64 python=3.14 zlib libstdcxx
# Not every mirror has it, and the one test that needs it then skips.
add linux-64 bazel-toolchain || echo "$0: bazel-toolchain is left out" >&2
"$tools/packagers/bin/python" -m conda_index "$channel"
