#include "cc/linker_args.h"

ct_list ct_linker_args_of(ct_context *cx, const ct_arg *arg) {
    if (ct_has_prefix(arg->text, "-Wl,")) {
        return ct_list_split(cx, arg->value, ",");
    }
    ct_list args = {0};
    if (ct_equal(arg->text, "-rpath")) {
        ct_list_add(cx, &args, arg->text);
    }
    if (ct_arg_is(arg, CT_LINKER_ARGS)) {
        ct_list_add(cx, &args, arg->value);
    }
    return args;
}

bool ct_linker_arg_takes_dir(const char *arg) {
    return ct_list_has(CT_LIST("-rpath", "--rpath", "-rpath-link", "--rpath-link", "-R", "-L"), arg);
}

bool ct_linker_arg_is_positional(const char *arg) {
    if (*arg != '-') {
        return false;
    }
    const char *name = arg + (arg[1] == '-' ? 2 : 1);
    ct_list switches =
        CT_LIST("Bstatic", "static", "dn", "non_shared", "Bdynamic", "dy", "call_shared", "whole-archive",
                "no-whole-archive", "start-group", "end-group", "(", ")", "push-state", "pop-state");
    return ct_list_has(switches, name) || ct_has_prefix(name, "rpath") || ct_has_prefix(arg, "-L") ||
           ct_has_prefix(arg, "-l") || ct_has_prefix(arg, "-R");
}

void ct_linker_add_dir_option(ct_context *cx, ct_list *flags, const char *option, const char *dir) {
    if (strchr(dir, ',')) {
        CT_ADD(cx, flags, "-Xlinker", option, "-Xlinker", dir);
    } else {
        ct_list_add(cx, flags, CT_CONCAT(cx, "-Wl,", option, ",", dir));
    }
}

bool ct_is_runtime_library(const char *name) {
    return ct_list_has(CT_LIST("c", "m", "dl", "rt", "util", "resolv", "pthread", "atomic", "stdc++", "c++", "c++abi",
                               "gcc", "gcc_s", "gomp", "omp"),
                       name);
}
