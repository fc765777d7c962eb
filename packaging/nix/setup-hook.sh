# shellcheck shell=bash
# stdenv puts its inputs on PATH only after it has read their hooks, so this waits for the end of its set-up.
crosstieSetup() {
    export PATH=@out@/libexec/crosstie/bin:$PATH
    # Bazel keeps its outputs under HOME, and a sandbox has none.
    if [[ ! -w ${HOME-} ]]; then
        export HOME=${NIX_BUILD_TOP:?}/home
        mkdir -p "$HOME"
    fi
}
postHooks+=(crosstieSetup)
