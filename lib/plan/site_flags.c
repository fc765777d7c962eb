#include "plan/site_flags.h"

#include <stdlib.h>

#include "base/env.h"
#include "base/path.h"
#include "base/quote.h"
#include "model/names.h"
#include "plan/link/linker.h"

#define NO_AS_NEEDED "-Wl,-no-as-needed"

/* clang warns of a flag that no step of the call uses, and projects turn warnings into errors. */
static bool is_of_use(const ct_call *call, const ct_arg *arg) {
    if (ct_arg_has(arg, CT_LINKS) && !call->links) {
        return false;
    }
    bool for_preprocessor =
        ct_arg_has(arg, CT_PREPROCESSES | CT_DEPENDENCIES) || arg->passed_via == CT_VIA_PREPROCESSOR;
    return !for_preprocessor || call->sources.count;
}

/* make gives an assembly source no CFLAGS. Those that choose the machine have to reach it all the same. */
static bool is_about_c(const ct_arg *arg) {
    bool is_warning = ct_has_prefix(arg->text, "-W") && !ct_has_prefix(arg->text, "-Wa,") && !ct_arg_has(arg, CT_LINKS);
    return is_warning || ct_arg_is_forced_include(arg) || ct_has_prefix(arg->text, "-std=") ||
           ct_has_prefix(arg->text, "-pedantic") || ct_has_prefix(arg->text, "-masm=") || ct_equal(arg->text, "-ansi");
}

static bool only_assembles(const ct_call *call) {
    return call->sources.count == 1 && ct_equal(call->language, "assembler-with-cpp");
}

static bool is_definition(const ct_arg *arg) { return arg->text[0] == '-' && arg->text[1] == 'D' && arg->value; }

/* The later of two definitions wins, but with a warning, which -Werror makes an error. */
static bool is_defined_again(const ct_call *call, const ct_arg *definition) {
    size_t length = strcspn(definition->value, "=");
    CT_EACH_ARG(arg, call->args) {
        if (is_definition(arg) && strncmp(arg->value, definition->value, length) == 0 &&
            strchr("=", arg->value[length])) {
            return true;
        }
    }
    return false;
}

static bool gives_way(const ct_call *call, const ct_arg *arg, enum ct_field field) {
    /* One in -Wp, comes last whatever its place, and may follow a -U that would then leave the macro undefined. */
    if (is_definition(arg)) {
        return arg->passed_via == CT_DIRECT && is_defined_again(call, arg);
    }
    if (ct_arg_names_linker(arg)) {
        return call->own_linker != NULL;
    }
    return field == CT_FIELD_CFLAGS && only_assembles(call) && is_about_c(arg);
}

static void add_field(ct_context *cx, ct_plan *plan, const ct_call *call, ct_args *args, enum ct_field field,
                      ct_list flags) {
    const char *origin = ct_compilers_origin(call->compilers, field);
    ct_args parsed = {0};
    ct_list added = {0};
    ct_args_parse(cx, &parsed, flags, origin);
    CT_EACH_ARG(arg, parsed) {
        bool is_one_too_many = ct_args_is_further_arch(parsed, arg) && ct_args_have(call->args, "-E");
        if (!is_of_use(call, arg) || gives_way(call, arg, field) || is_one_too_many) {
            continue;
        }
        ct_args_add(cx, args, *arg);
        if (plan->explains) {
            ct_arg_spell(cx, &added, arg);
        }
    }
    if (added.count) {
        ct_plan_note(cx, plan, "adds %s: from %s", ct_quote_command(cx, added), origin);
    }
}

static ct_args site_args(ct_context *cx, ct_plan *plan, const ct_call *call) {
    ct_args args = {0};
    add_field(cx, plan, call, &args, CT_FIELD_CPPFLAGS, call->compilers->cppflags);
    add_field(cx, plan, call, &args, ct_call_uses_c_driver(call) ? CT_FIELD_CFLAGS : CT_FIELD_CXXFLAGS,
              call->driver->flags);
    if (!call->links) {
        return args;
    }
    add_field(cx, plan, call, &args, CT_FIELD_LDFLAGS, call->compilers->ldflags);
    /* Starlark cannot see a file's name, and Bazel 6 mangles its own. A project's comes later, and wins. */
    if (call->output && ct_args_have(call->args, CT_DIRECTIVE_INSTALL_NAME)) {
        ct_args_parse(cx, &args, CT_LIST("-install_name", CT_CONCAT(cx, "@rpath/", ct_path_name(call->output))), NULL);
    }
    return args;
}

/* The name of the warning that a flag turns on or off: "unused" for -Wno-error=unused, and "error" for -Werror. */
static const char *warning_of(const ct_arg *arg) {
    const char *name = arg->text + strlen("-W");
    name += ct_has_prefix(name, "no-") ? strlen("no-") : 0;
    return ct_has_prefix(name, "error=") ? name + strlen("error=") : name;
}

static bool is_warning_flag(const ct_arg *arg) { return ct_arg_is(arg, CT_OTHER) && ct_has_prefix(arg->text, "-W"); }

/* A flag that only lets more builds pass, and that the site's own later flags leave in force. */
static bool silences(ct_args site, const ct_arg *arg) {
    if (ct_arg_is(arg, CT_LINKER_ARGS)) {
        return !strchr(arg->value, ',') &&
               (strstr(arg->value, "-no-warn-") || ct_has_suffix(arg->value, "-no-fatal-warnings"));
    }
    if (!is_warning_flag(arg) || !ct_has_prefix(arg->text, "-Wno-")) {
        return false;
    }
    const char *name = warning_of(arg);
    size_t length = strlen(name);
    for (const ct_arg *later = arg + 1; later < site.items + site.count; later++) {
        if (is_warning_flag(later) && strncmp(warning_of(later), name, length) == 0 &&
            strchr("=", warning_of(later)[length])) {
            return false;
        }
    }
    return true;
}

/* gcc refuses -Werror=format-security and its kin if -Wno-format has the last word. */
static bool would_orphan_warning(ct_args given, const ct_arg *silencer) {
    bool needs_format = false;
    for (size_t i = 0; ct_equal(silencer->text, "-Wno-format") && i < given.count; i++) {
        needs_format |= is_warning_flag(&given.items[i]) && ct_has_prefix(warning_of(&given.items[i]), "format-");
    }
    return needs_format;
}

/* A packager's -Wno-error is there to get the project's -Werror past a newer compiler, and under make it comes last.
 * Removes such flags from `site`, and returns them. */
static ct_args take_silencers(ct_context *cx, ct_plan *plan, ct_args *site, ct_args given) {
    ct_args kept = {0}, taken = {0};
    CT_EACH_ARG(arg, *site) {
        bool goes_last = silences(*site, arg) && !would_orphan_warning(given, arg);
        ct_args_add(cx, goes_last ? &taken : &kept, *arg);
        if (goes_last) {
            ct_plan_note(cx, plan, "puts %s after the project's flags: a warning that you turn off stays off",
                         arg->text);
        }
    }
    *site = kept;
    return taken;
}

static void obey_directive(ct_context *cx, const ct_call *call, const ct_arg *directive) {
    if (ct_equal(directive->text, CT_DIRECTIVE_CXX20_MODULES)) {
        ct_fail(cx, CT_FAILED,
                "cannot build with the feature cpp_modules\n  this toolchain has no scanner for C++20 modules\n"
                "  use the project's option for headers, and --features=-cpp_modules; or build with plain Bazel");
    }
    const char *feature = ct_skip_prefix(directive->text, CT_DIRECTIVE_LACKS);
    if (feature) {
        ct_fail(cx, CT_FAILED,
                "the compiler %s cannot build with %s\n"
                "  it lacks that mode, or its run-time library or linker is missing\n"
                "  install what is missing and generate again, name another compiler in CC, or turn %s off",
                ct_quote_command(cx, call->driver->command), feature, feature);
    }
}

/* Bazel's -D__DATE__="redacted" loses its quotes when a rule hands the flags to make or CMake as one string. */
static bool is_unquoted_date(const ct_arg *arg) {
    return ct_has_prefix(arg->text, "-D__") &&
           ct_list_has(CT_LIST("__DATE__=redacted", "__TIME__=redacted", "__TIMESTAMP__=redacted"), arg->value);
}

/* One of the Cflags of an installed library's package. */
static void add_library_flag(ct_context *cx, ct_plan *plan, const ct_call *call, ct_args *to, const char *digits) {
    const char *text = ct_hex_decode(cx, digits);
    if (!ct_has_prefix(text, "-std=") || !strstr(text, "++") == ct_call_uses_c_driver(call)) {
        ct_list words = ct_list_split(cx, text, "\n");
        ct_args_parse(cx, to, words, "an installed library");
        ct_plan_note(cx, plan, "adds %s: from the package of an installed library", ct_quote_command(cx, words));
    }
}

static void copy_args(ct_context *cx, ct_plan *plan, const ct_call *call, ct_args *to, ct_args from, size_t start,
                      size_t end) {
    for (size_t i = start; i < end; i++) {
        const ct_arg *arg = &from.items[i];
        /* Under this flag, a compiler that is called through a symlink does not find its other parts. */
        if (ct_arg_is(arg, CT_OTHER) && ct_equal(arg->text, "-no-canonical-prefixes")) {
            ct_plan_note(cx, plan, "drops -no-canonical-prefixes: it only serves compilers in the workspace");
        } else if (ct_arg_is(arg, CT_DIRECTIVE)) {
            obey_directive(cx, call, arg);
        } else if (is_definition(arg) && ct_has_prefix(arg->value, CT_FLAG_MACRO)) {
            add_library_flag(cx, plan, call, to, arg->value + strlen(CT_FLAG_MACRO));
        } else if (is_unquoted_date(arg)) {
            ct_args_add(cx, to,
                        ct_arg_with_value(cx, arg, CT_CONCAT(cx, ct_pair_name(cx, arg->value), "=\"redacted\"")));
        } else {
            ct_args_add(cx, to, *arg);
        }
    }
}

/* Some of the linker's flags are switches, which act on every library after them. conda's LDFLAGS have --as-needed:
 * under it a test loses the library that holds its cases, and passes having run none. A driver, its specs or a script
 * may set one too. So Bazel's part of a link starts with each switch off, whoever turned it on:
 *
 *     DRIVER'S FLAGS  --push-state  SITE'S FLAGS  -no-as-needed --no-whole-archive -Bdynamic
 *     BAZEL'S PART  --pop-state  SITE'S LIBRARIES
 */
static bool resets_switches(const ct_call *call) {
    return call->links && call->from_bazel && !ct_triple_is_darwin(call->compilers->triple);
}

static bool saves_switches(const ct_call *call) {
    return resets_switches(call) && ct_compilers_link_libraries(call->compilers) &&
           !ct_driver_has(call->driver, CT_TRAIT_NO_LINKER_STATE);
}

/* A driver turns -static into a switch that comes first, and that one has to stay on. */
static bool links_dynamically(const ct_call *call) {
    CT_EACH_ARG(arg, call->args) {
        const char *rest = ct_arg_is(arg, CT_OTHER) ? strstr(arg->text, "-static") : NULL;
        if (ct_equal(rest, "-static") || ct_equal(rest, "-static-pie")) {
            return false;
        }
    }
    return ct_driver_has(call->driver, CT_TRAIT_DYNAMIC);
}

/* Stock Bazel takes lld if it is installed, which finds a symbol in an archive that came earlier. GNU ld does so only
 * in a group. Older ones cannot nest groups. */
static bool needs_group(const ct_call *call) {
    if (call->own_linker || !ct_driver_has(call->driver, CT_TRAIT_GNU_LD)) {
        return false;
    }
    CT_EACH_ARG(arg, call->args) {
        if (ct_arg_is(arg, CT_LINKER_ARGS) && (strstr(arg->value, "-start-group") || strstr(arg->value, "-("))) {
            return false;
        }
    }
    return true;
}

static ct_args fenced(ct_context *cx, ct_plan *plan, const ct_call *call, ct_args site) {
    ct_args args = {0};
    if (saves_switches(call)) {
        ct_args_parse(cx, &args, CT_LIST("-Wl,--push-state"), NULL);
    }
    copy_args(cx, plan, call, &args, site, 0, site.count);
    const char *reset = links_dynamically(call) ? "-Wl,--no-whole-archive,-Bdynamic" : "-Wl,--no-whole-archive";
    const char *keep = ct_driver_has(call->driver, CT_TRAIT_NO_LINKER_STATE) ? "-Wl,--no-as-needed" : NO_AS_NEEDED;
    ct_args_parse(cx, &args, CT_LIST(keep, reset), NULL);
    ct_plan_note(cx, plan, "adds %s %s: the site's switches are not for the project's libraries", keep, reset);
    if (call->groups_libraries) {
        ct_args_parse(cx, &args, CT_LIST("-Wl,--start-group"), NULL);
        ct_plan_note(cx, plan, "adds -Wl,--start-group: archives may refer to each other, as under lld");
    }
    return args;
}

ct_call ct_site_flags_add(ct_context *cx, ct_plan *plan, ct_call call) {
    ct_args given = call.args, site = site_args(cx, plan, &call), all = {0};
    ct_args silencers = take_silencers(cx, plan, &site, given);
    size_t place = 0;
    for (size_t i = 0; i < given.count && !call.from_bazel; i++) {
        if (ct_arg_is(&given.items[i], CT_DIRECTIVE) && ct_equal(given.items[i].text, CT_DIRECTIVE_SITE_FLAGS)) {
            call.from_bazel = true;
            place = i;
        }
    }
    size_t own_switch = SIZE_MAX;
    if (resets_switches(&call)) {
        call.groups_libraries = needs_group(&call);
        site = fenced(cx, plan, &call, site);
        /* The Starlark's own comes first, where it would keep the driver's choice from the site's libraries. */
        for (size_t i = 0; i < place && own_switch == SIZE_MAX; i++) {
            own_switch = ct_equal(given.items[i].text, NO_AS_NEEDED) ? i : SIZE_MAX;
        }
    }
    all.items = ct_grow(cx, NULL, 0, &all.capacity, given.count + site.count + silencers.count, sizeof(ct_arg));
    copy_args(cx, plan, &call, &all, given, 0, own_switch < place ? own_switch : place);
    copy_args(cx, plan, &call, &all, given, own_switch < place ? own_switch + 1 : place, place);
    copy_args(cx, plan, &call, &all, site, 0, site.count);
    copy_args(cx, plan, &call, &all, given, place, given.count);
    copy_args(cx, plan, &call, &all, silencers, 0, silencers.count);
    call.args = all;
    return call;
}

ct_list ct_site_flags_link_last(ct_context *cx, ct_plan *plan, const ct_call *call) {
    const ct_compilers *compilers = call->compilers;
    ct_list args = {0};
    if (call->sets_language && compilers->link_last.count) {
        CT_ADD(cx, &args, "-x", "none");
    }
    if (call->groups_libraries) {
        ct_list_add(cx, &args, "-Wl,--end-group");
    }
    if (saves_switches(call)) {
        ct_list_add(cx, &args, "-Wl,--pop-state");
    }
    ct_list_extend(cx, &args, compilers->link_last);
    if (compilers->link_last.count && plan->explains) {
        ct_plan_note(cx, plan, "adds %s after the project's libraries: from %s",
                     ct_quote_command(cx, compilers->link_last), ct_compilers_origin(compilers, CT_FIELD_LINK_LAST));
    }
    if (call->driver == &compilers->cxx && ct_equal(plan->entry.name, "cc") &&
        !ct_triple_is_darwin(compilers->triple)) {
        ct_list_add(cx, &args, "-Wl,--as-needed");
        ct_plan_note(cx, plan, "adds -Wl,--as-needed: a C program must not need the C++ library");
    }
    return args;
}
