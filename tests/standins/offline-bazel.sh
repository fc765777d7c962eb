#!/usr/bin/env bash
# usage: offline-bazel.sh FLAVOUR FOLDER
#
# Writes FOLDER/bin/bazel: a real Bazel that needs no network, because the repositories that it would
# download are replaced by the stand-ins beside this script. All its state stays in FOLDER.
# FLAVOUR is 4, 5, 6, 7, 7-bzlmod, 8, 8-bzlmod or 9; or MAJOR-plain, for that Bazel with nothing replaced.
# 9 needs the real rule sets in CROSSTIE_RULE_SETS. 8 uses them if they are there, and has no Python rules if not.
# Exits 3 if that Bazel is not installed, and 4 if it lacks the real rule sets.
set -euo pipefail
standins=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=scripts/paths.sh
. "$standins/../../scripts/paths.sh"
# shellcheck source=tests/standins/bazel-8.sh
. "$standins/bazel-8.sh"

flavour=$1 major=${1%%-*} folder=$(realpath -m "$2")
unavailable() { echo "$*" >&2; exit 3; }

startup=("--bazelrc=$folder/bazelrc" "--output_user_root=$folder/user" "--output_base=$folder/output")
conda=("$tools/bazel-$major".*)
if [[ -x ${conda[0]}/bin/bazel-real ]]; then
    # conda's own bin/bazel splits arguments at spaces, and only the install base that it ships can run.
    bazel=${conda[0]}/bin/bazel-real version=${conda[0]##*-}
    install_base=$(echo "${conda[0]}"/share/bazel/install/*/)
    startup+=(--nosystem_rc "--server_javabase=${conda[0]}/lib/jvm")
else
    # The user's own keeps its system rc file: Debian's cannot start without it.
    bazel=$(command -v bazel) || unavailable "Bazel $major is not installed"
    version=$("$bazel" --version)
    version=${version#bazel }
    # Debian's build does not know its version.
    [[ $version != no_version ]] || version=$(dpkg-query -W -f '${source:Upstream-Version}' bazel-bootstrap)
    version=${version%%[-+]*}
    [[ $version == "$major".* ]] || unavailable "Bazel $major is not installed, only $version"
    mkdir -p "$folder/probe"
    touch "$folder/probe/WORKSPACE" "$folder/probe/MODULE.bazel"
    install_base=$(cd "$folder/probe" &&
        "$bazel" --batch "--output_base=$folder/probe-output" info install_base)
fi
startup+=("--install_base=${install_base%/}")

# Copies the stand-in NAME, or makes an empty one, and prints where it is.
standin() {
    local copy=$folder/standins/$1
    mkdir -p "$copy"
    [[ ! -d $standins/$1 ]] || cp -R "$standins/$1/." "$copy"
    touch "$copy/WORKSPACE" "$copy/BUILD"
    [[ -f $copy/MODULE.bazel ]] || echo "module(name = \"$1\")" >"$copy/MODULE.bazel"
    echo "$copy"
}
has_real() { [[ -f ${CROSSTIE_RULE_SETS:-/nonexistent}/$1/MODULE.bazel ]]; }
real_or_standin() { if has_real "$1"; then realpath "$CROSSTIE_RULE_SETS/$1"; else standin "$1"; fi; }
repository_at() { echo "common '--override_repository=$1=$2'"; }
repository() { repository_at "$1" "$(standin "$2")"; }
module() { echo "common '--override_module=$1=$2'"; }

workspace_flags() {
    for name in rules_cc rules_java rules_python remote_coverage_tools; do repository "$name" "$name"; done
}

# The first argument is the separator in this Bazel's canonical repository names.
module_flags() {
    mkdir -p "$folder/registry"
    echo "common '--registry=file://$folder/registry' --lockfile_mode=off"
    repository "bazel_tools$1remote_coverage_tools_extension$1remote_coverage_tools" remote_coverage_tools
    for name in buildozer protobuf rules_java rules_license zlib "${@:2}"; do
        module "$name" "$(standin "$name")"
    done
}

flags() {
    # These servers live for minutes, so the optimising JIT costs more than it returns.
    echo "startup --host_jvm_args=-XX:TieredStopAtLevel=1 --max_idle_secs=1800"
    case $flavour in
    *-plain) ;;
    4 | 5 | 6)
        workspace_flags
        ;;
    7)
        echo "common --noenable_bzlmod"
        workspace_flags
        repository rules_java_builtin rules_java
        ;;
    7-bzlmod)
        module_flags '~' apple_support rules_cc rules_proto rules_python platforms
        repository rules_java_builtin rules_java
        cp -R "$install_base/platforms" "$folder/standins/"
        ;;
    8)
        echo "common --noenable_bzlmod --enable_workspace"
        for name in rules_cc rules_java rules_license rules_shell remote_coverage_tools; do repository "$name" "$name"; done
        repository com_google_protobuf protobuf
        for name in rules_python bazel_features bazel_skylib; do repository_at "$name" "$(real_or_standin "$name")"; done
        complete_standins_for_bazel_8
        ;;
    8-bzlmod)
        module_flags + rules_proto rules_shell
        for name in rules_cc rules_python bazel_features platforms; do module "$name" "$(real_or_standin "$name")"; done
        if has_real rules_python; then
            for name in bazel_skylib stardoc; do module "$name" "$(real_or_standin "$name")"; done
        fi
        cp -R "$install_base/platforms" "$folder/standins/"
        complete_standins_for_bazel_8
        ;;
    9)
        module_flags + apple_support rules_shell stardoc
        for name in rules_cc rules_python bazel_features bazel_skylib platforms; do
            if ! has_real "$name"; then
                echo "Bazel 9 needs the real $name, from CROSSTIE_RULE_SETS or CROSSTIE_MIRRORS" >&2
                exit 4
            fi
            module "$name" "$(realpath "$CROSSTIE_RULE_SETS/$name")"
        done
        ;;
    *)
        echo "$0: no flavour is called $flavour" >&2
        exit 2
        ;;
    esac
}

mkdir -p "$folder/bin"
flags >"$folder/bazelrc"
cat >"$folder/bin/bazel" <<SCRIPT
#!/bin/sh
if [ "\$*" = --version ]; then
    ${bazel@Q} --version | sed 's/no_version/$version/'
    exit
fi
exec ${bazel@Q} ${startup[*]@Q} "\$@"
SCRIPT
chmod +x "$folder/bin/bazel"
