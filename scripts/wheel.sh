#!/usr/bin/env bash
# usage: wheel.sh BUILD
set -euo pipefail
# shellcheck source=scripts/paths.sh
. "$(dirname "$0")/paths.sh"

CROSSTIE_REQUIRE_PORTABLE=1 "$tools/venv/bin/pip" wheel --quiet --no-index --find-links "$tools/wheels" \
    --no-cache-dir --no-deps --wheel-dir "$1" "$checkout"
ls "$1"/crosstie-*.whl
