#include "plan/command.h"

#include "base/path.h"
#include "cc/language.h"
#include "plan/headers/pch.h"

/* Linux limits one variable to 128 KiB. */
enum { LONG_COMMAND = 96 * 1024 };

static bool is_passed_on(const ct_call *call, const ct_arg *arg) {
    bool is_sites_macro = arg->origin && ct_arg_has(arg, CT_PREPROCESSES) && !ct_arg_has(arg, CT_MOVES_SEARCH);
    if (call->nvcc_pass.skips_macros && is_sites_macro) {
        return false;
    }
    return !call->sources.count || !ct_arg_is_include_dir(arg); /* those are among the opening flags */
}

bool ct_command_names_binutils(const ct_call *call) {
    return call->compilers->binutils_named || ct_args_last(call->args, CT_TOOL_DIR);
}

ct_list ct_command_start(ct_context *cx, const ct_call *call, const ct_added_flags *added, const char *bin) {
    ct_list command = ct_list_copy(cx, call->driver->command);
    /* The first -B wins. */
    if (call->own_linker && ct_arg_is(call->own_linker, CT_TOOL_DIR)) {
        ct_arg_spell(cx, &command, call->own_linker);
    }
    if (ct_command_names_binutils(call)) {
        ct_list_add(cx, &command, CT_CONCAT(cx, "-B", bin, "/"));
    }
    ct_list_extend(cx, &command, added->opening);
    return command;
}

ct_list ct_command_args(ct_context *cx, const ct_call *call, const ct_added_flags *added) {
    ct_list args = {0};
    args.items = ct_grow(cx, NULL, 0, &args.capacity, call->args.count + 64, sizeof(char *));
    CT_EACH_ARG(arg, call->args) {
        if (is_passed_on(call, arg)) {
            ct_arg_spell(cx, &args, arg);
        }
    }
    ct_list_extend(cx, &args, added->closing);
    return args;
}

/* A bare word that is nothing to compile or link, after an option that we do not know. */
static bool is_value_of_unknown_option(ct_context *cx, const ct_call *call, const ct_arg *arg) {
    if (!ct_arg_is(arg, CT_INPUT) || arg == call->args.items || !ct_arg_is(arg - 1, CT_OTHER) ||
        *arg[-1].option->name || ct_equal(arg->value, "-")) {
        return false;
    }
    CT_EACH_ITEM(ct_source, source, call->sources) {
        if (source->path == arg->value && !ct_equal(source->language, CT_BY_SUFFIX) && ct_path_exists(arg->value)) {
            return ct_path_is_dir(arg->value);
        }
    }
    bool is_input = ct_is_linker_input(arg->value) || ct_language_of_file(cx, arg->value) || call->links ||
                    ct_equal(call->sources.items[0].language, CT_BY_SUFFIX);
    return !ct_path_exists(arg->value) || ct_path_is_dir(arg->value) || !is_input;
}

ct_list ct_command_for_listing(ct_context *cx, const ct_call *call, const ct_added_flags *added, const char *bin,
                               ct_source source) {
    ct_list command = ct_command_start(cx, call, added, bin);
    CT_EACH_ARG(arg, call->args) {
        bool is_replaced =
            ct_arg_selects_work(arg) || ct_arg_is(arg, CT_OUTPUT) || ct_arg_has(arg, CT_DEPENDENCIES | CT_LINKS);
        if (ct_args_is_further_arch(call->args, arg)) {
            continue;
        }
        if (is_passed_on(call, arg) && (!is_replaced || is_value_of_unknown_option(cx, call, arg))) {
            ct_arg_spell(cx, &command, arg);
        }
    }
    ct_list_extend(cx, &command, added->closing);
    /* Under -M, clang reads the header in place of the precompiled one, and so may list other files than it holds. */
    if (ct_pch_is_given_to_clang(cx, call)) {
        CT_ADD(cx, &command, "-w", "-fsyntax-only", "-MD", "-MF", "-");
    } else {
        CT_ADD(cx, &command, "-w", "-M", "-MG");
    }
    if (!ct_equal(source.language, CT_BY_SUFFIX)) {
        CT_ADD(cx, &command, "-x", source.language);
    }
    ct_list_add(cx, &command, source.path);
    return command;
}

size_t ct_command_size(ct_list args) {
    size_t size = 0;
    CT_EACH(arg, args) {
        size += strlen(arg) + 4;
    }
    return size;
}

bool ct_command_is_too_long(ct_list args) { return ct_command_size(args) > LONG_COMMAND; }

/* A site's own wrapper, such as Spack's, reads no response file. It acts on these. */
static bool is_read_by_wrappers(const char *arg) {
    return *arg == '-' && (arg[1] == 'L' || ct_list_has(CT_LIST("-c", "-S", "-E", "-shared"), arg));
}

ct_list ct_command_shorten(ct_context *cx, ct_plan *plan, ct_list args) {
    if (!ct_command_is_too_long(args)) {
        return args;
    }
    ct_list outside = {0}, inside = {0};
    for (size_t i = 0; i < args.count; i++) {
        const char *arg = args.items[i];
        bool is_value = i > 0 && ct_has_prefix(args.items[i - 1], "-X");
        if (is_value || !is_read_by_wrappers(arg)) {
            ct_list_add(cx, &inside, arg);
            continue;
        }
        ct_list_add(cx, &outside, arg);
        if (ct_equal(arg, "-L") && i + 1 < args.count) {
            ct_list_add(cx, &outside, args.items[++i]);
        }
    }
    ct_list_add(cx, &outside, CT_CONCAT(cx, "@", ct_plan_write_response(cx, plan, "arguments", inside)));
    ct_plan_note(cx, plan, "moves arguments to a response file: the command is too long");
    return outside;
}
