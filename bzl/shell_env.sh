# shellcheck shell=bash
# bash reads this, through BASH_ENV, at the start of each genrule, shell action and test. It gives the action those
# variables of the user's shell that it lacks, so the project's own --action_env wins.
#
# They travel together in CROSSTIE_SHELL. An --action_env for each would be in the key of every compile, and a new one
# would rebuild them all.
# shellcheck disable=SC2317 # eval calls it
crosstie_restore() {
    local crosstie_entry crosstie_name
    for crosstie_entry; do
        crosstie_name=${crosstie_entry%%=*}
        case $crosstie_name=${!crosstie_name-} in
        # What --incompatible_strict_action_env leaves.
        PATH=/bin:/usr/bin:/usr/local/bin | PATH=/bin:/usr/bin:/sbin:/usr/sbin) PATH=${crosstie_entry#*=}:$PATH ;;
        *) [[ ${!crosstie_name+set} ]] || export "${crosstie_entry?}" ;;
        esac
    done
}
eval "crosstie_restore ${CROSSTIE_SHELL-}"
unset -f crosstie_restore
unset BASH_ENV CROSSTIE_SHELL

# From the user database, since it must not be in the key.
[[ ${HOME-} ]] || export HOME=~

# CMake and Meson find ccache by themselves, and the sandbox lets it write only to a cache that was named.
[[ ${CCACHE_DIR-} ]] || export CCACHE_DISABLE=1
