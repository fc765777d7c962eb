#!/usr/bin/env bash
# usage: check-layers.sh [ROOT]
#
# Checks the structure that CONTRIBUTING.md describes: what each folder may include, that modules form no cycle and
# have a header each, and that generation reads the site only through inputs/.
set -euo pipefail
cd "${1:-$(dirname "$0")/..}"

lib='base model cc plan'
declare -A may_use=(
    [lib/base]=''
    [lib/model]='base'
    [lib/cc]='base model'
    [lib/plan]='base model cc'
    [lib]=$lib
    [wrapper]=$lib
    [toolchain/inputs]=$lib
    [toolchain/settings]="$lib inputs"
    [toolchain/bazel]="$lib inputs settings"
    [toolchain/watch]="$lib inputs settings bazel"
    [toolchain/probe]="$lib inputs settings bazel watch"
    [toolchain/package]="$lib inputs settings bazel watch probe"
    [toolchain/repos]="$lib inputs settings bazel watch probe package"
    [toolchain/bundle]="$lib inputs settings bazel watch probe package repos"
    [toolchain/compdb]="$lib inputs settings bazel watch probe"
    [toolchain/diagnose]='base'
    [toolchain/cmd]="$lib inputs settings bazel watch probe package repos bundle compdb diagnose"
    [toolchain]="$lib inputs settings bazel watch probe package repos bundle compdb diagnose cmd"
)
programs='lib/api.c toolchain/main.c wrapper/cc_wrapper.c wrapper/python_shim.c'

direct_read='\b(ct_path_(exists|is_dir|is_program|real|link|inode|same|find_program)|ct_dir_list|ct_digest_file'
direct_read+='|ct_file_(read|has_prefix)|l?stat|access|f?open|opendir|readlink|realpath|getenv)\('
# These read only crosstie's own files, or what every run reads anew.
reads_directly='settings/workspace.c bazel/rc_reader.c bazel/launch.c probe/question.c package/publish.c package/tree.c'
reads_directly+=' repos/answers.c'
# This watches the listings of folders, which cover the types of their entries.
reads_directly+=' repos/starlark_files.c'

status=0
complain() {
    echo "$*" >&2
    status=1
}
has() { [[ " $1 " == *" $2 "* ]]; }

edges=
while read -r file; do
    folder=${file%/*}
    if [[ ! -v may_use[$folder] ]]; then
        complain "$file: $0 does not say which layer $folder is"
        continue
    fi
    module=${file#lib/}
    module=${module#toolchain/}
    while read -r header; do
        used=${header%/*}
        if [[ $header != */* && ! -f $folder/$header && ! -f include/$header ]]; then
            complain "$file: include $header by its folder"
        elif [[ $header == */* && $used != "${folder##*/}" ]] && ! has "${may_use[$folder]}" "$used"; then
            complain "$file: $folder may not use $header, which is in a layer above it"
        fi
        [[ $header == */* ]] || header=$folder/$header
        edges+="${module%.*} ${header%.*}"$'\n'
    done < <(sed -n 's/^#include "\(.*\)".*/\1/p' "$file")

    if [[ $file == *.c && ! -f ${file%.c}.h ]] && ! has "$programs" "$file"; then
        complain "$file: a module needs a header of its own"
    fi
    if [[ $folder =~ ^toolchain/(settings|bazel|probe|package|repos)$ ]] && ! has "$reads_directly" "$module" &&
        grep -HnE "$direct_read" "$file" >&2; then
        complain "$file: read the site through inputs/inputs.h, so that a change to it is noticed"
    fi
done < <(find lib toolchain wrapper -name '*.[ch]' | sort)

tsort <<<"$edges" >/dev/null || complain "these modules include each other in a circle"
exit "$status"
