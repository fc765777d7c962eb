#!/usr/bin/env bash
# usage: [T=NAME] run-tests.sh BUILD LEVEL...
#
# Runs the tests of each level: unit, golden, e2e, slow, real or registry. T selects those whose file or name has it,
# and must select one at least.
set -euo pipefail
cd "$(dirname "$0")/.."
build=$1
shift

readonly none_selected=5 # pytest's status for that, which the other two runners share
selected=false
for level; do
    case $level in
    unit) command=("$build/tests/unit" "${T-}") ;;
    golden) command=(tests/golden/run.sh "$build" "$build/tests/standin" "${T-}") ;;
    e2e) command=(scripts/run-e2e.sh -k "${T-}" tests/e2e) ;;
    slow) command=(scripts/run-e2e.sh -m "slow and not registry" -k "${T-}" tests/e2e) ;;
    real)
        command=(scripts/run-e2e.sh -k "${T-}" tests/real)
        if [[ -n ${CROSSTIE_MIRRORS-} ]]; then
            command+=(-m "registry or not registry")
        else
            echo "$0: the tests on the real registry are left out; tests/registry/README.md says how to provide it" >&2
        fi
        ;;
    registry) command=(scripts/run-e2e.sh -m registry -k "${T-}" tests/e2e tests/real tests/registry) ;;
    esac
    status=0
    "${command[@]}" || status=$?
    if ((status == 0)); then
        selected=true
    elif ((status != none_selected)) || [[ -z ${T-} ]]; then
        exit "$status"
    fi
done
if ! $selected; then
    echo "$0: no test has \"$T\" in its file or name (looked in: $*)" >&2
    exit 1
fi
