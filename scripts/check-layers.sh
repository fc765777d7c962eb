#!/usr/bin/env bash
# usage: check-layers.sh [ROOT]
#
# Checks the structure that docs/architecture.md describes: which folders each folder includes from, that modules form
# no cycle and have a header and a name of their own, and that generation reads the site only through inputs/.
set -euo pipefail
cd "${1:-$(dirname "$0")/..}"

# These are the real edges, beside those to base: one that is listed and not used is an error too.
declare -A uses=(
    [lib/base]=''
    [lib/model]=''
    [lib/cc]='model'
    [lib/plan]='cc model plan/gpu plan/headers plan/link'
    [lib/plan/headers]='cc model plan plan/gpu'
    [lib/plan/link]='cc model plan'
    [lib/plan/gpu]='cc plan plan/headers'
    [lib]='model plan'
    [wrapper]='cc model plan'
    [toolchain/console]=''
    [toolchain/inputs]='model'
    [toolchain/settings]='cc inputs model'
    [toolchain/starlark]='inputs settings'
    [toolchain/bazel]='console inputs model settings starlark'
    [toolchain/probe]='cc inputs model plan settings'
    [toolchain/watch]='bazel cc console inputs model plan plan/headers probe starlark'
    [toolchain/python]='bazel starlark'
    [toolchain/package]='bazel console inputs model probe python settings starlark watch'
    [toolchain/libraries]='cc inputs model probe settings starlark watch'
    [toolchain/repos/project]='inputs starlark'
    [toolchain/repos/graph]='bazel inputs libraries package probe starlark'
    [toolchain/repos/emit]='libraries model package repos/project settings starlark'
    [toolchain/repos]='bazel inputs libraries model package repos/emit repos/graph settings starlark'
    [toolchain/repos/inquiry]='bazel inputs package repos repos/graph starlark'
    [toolchain/repos/listing]='bazel repos repos/graph repos/inquiry'
    [toolchain/bundle]='bazel inputs package starlark'
    [toolchain/generate]='bazel bundle console inputs model package probe python repos repos/emit repos/graph repos/inquiry repos/listing settings starlark watch'
    [toolchain/fetch]='bazel bundle console generate inputs model package starlark'
    [toolchain/check]='bazel cc console generate model package plan plan/headers probe repos/listing'
    [toolchain/compdb]='bazel console generate inputs model package plan plan/gpu plan/headers probe'
    [toolchain/diagnose]='console'
    [toolchain/cli]='bazel bundle check compdb console diagnose fetch generate inputs model package plan probe repos/listing settings'
    [toolchain]='cli console model settings'
)
no_header='^(lib/api|toolchain/main|toolchain/cli/cmd_.*|wrapper/cc_wrapper|wrapper/python_shim)\.c$'
most_files=22

direct_read='\b(ct_path_(exists|is_dir|is_program|real|link|inode|same|find_program)|ct_dir_list|ct_digest_file'
direct_read+='|ct_file_(read|has_prefix)|l?stat|access|f?open|opendir|readlink|realpath|getenv)\('
# These read only crosstie's own files, or what every run reads anew.
reads_directly='settings/workspace.c bazel/rc_reader.c bazel/launch.c bazel/bazelisk.c probe/question.c package/locks.c package/owned.c'
reads_directly+=' package/publish.c package/tree.c'
# These read the output base of a server of our own, which goes away.
reads_directly+=' bazel/own_server.c repos/inquiry/* repos/listing/reach.c'
# This watches the listings of folders, which cover the types of their entries.
reads_directly+=' starlark/file_search.c'

status=0
complain() {
    echo "$*" >&2
    status=1
}
has() { [[ " $1 " == *" $2 "* ]]; }

edges=
declare -A is_used=() module_named=() count=()
while read -r file; do
    folder=${file%/*}
    if [[ ! -v uses[$folder] ]]; then
        complain "$file: $0 does not say which layer $folder is"
        continue
    fi
    module=${file#lib/}
    module=${module#toolchain/}
    while read -r header; do
        used=${header%/*}
        if [[ $header != */* && ! -f $folder/$header && ! -f include/$header ]]; then
            complain "$file: include $header by its folder"
        elif [[ $header == */* && $used != "${folder#*/}" ]] && ! has "base ${uses[$folder]}" "$used"; then
            complain "$file: $folder may not use $header; if it has to, add that edge to $0"
        fi
        is_used[$folder:$used]=1
        [[ $header == */* ]] || header=$folder/$header
        edges+="${module%.*} ${header%.*}"$'\n'
    done < <(sed -n 's/^#include "\(.*\)".*/\1/p' "$file")

    if [[ $file == *.c ]]; then
        name=${file##*/}
        [[ -f ${file%.c}.h || $file =~ $no_header ]] || complain "$file: a module needs a header of its own"
        [[ ! -v module_named[$name] ]] || complain "$file: ${module_named[$name]} has that name too"
        module_named[$name]=$file
        count[$folder]=$((${count[$folder]-0} + 1))
    fi
    if [[ $folder =~ ^toolchain/(settings|starlark|bazel|probe|python|package|libraries|repos(/.*)?)$ ]] && ! has "$reads_directly" "$module" && ! has "$reads_directly" "${module%/*}/*" &&
        grep -HnE "$direct_read" "$file" >&2; then
        complain "$file: read the site through inputs/inputs.h, so that a change to it is noticed"
    fi
done < <(find lib toolchain wrapper -name '*.[ch]' | sort)

for folder in "${!count[@]}"; do
    ((${count[$folder]} <= most_files)) || complain "$folder has more than $most_files C files: split it by job"
    for used in ${uses[$folder]}; do
        [[ -v is_used[$folder:$used] ]] || complain "$folder no longer uses $used: remove that edge from $0"
    done
done
tsort <<<"$edges" >/dev/null || complain "these modules include each other in a circle"
exit "$status"
