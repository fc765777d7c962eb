#include "probe/drivers.h"

#include "base/notes.h"
#include "base/path.h"
#include "cc/option.h"

enum language { C, CXX };

size_t ct_driver_index(ct_context *cx, const ct_prober *prober, ct_list command) {
    size_t found = 0;
    for (size_t i = 1; i < command.count; i++) {
        bool is_flag = *command.items[i] == '-' || ct_option_awaits_value(command.items[i - 1]);
        if (!is_flag && ct_prober_which(cx, prober, command.items[i])) {
            found = i;
        }
    }
    return found;
}

const char *ct_driver_program(ct_context *cx, const ct_prober *prober, ct_list command) {
    return ct_prober_which(cx, prober, command.items[ct_driver_index(cx, prober, command)]);
}

ct_list ct_drivers_programs(ct_context *cx, const ct_prober *prober, const ct_compilers *compilers) {
    ct_list words = ct_list_copy(cx, compilers->cxx.command), programs = {0};
    ct_list_extend(cx, &words, compilers->c.command);
    CT_EACH(word, words) {
        ct_list_add_optional(cx, &programs, *word == '-' ? NULL : ct_prober_which(cx, prober, word));
    }
    return programs;
}

/* `program` with the last `from` in its name replaced, or NULL if it has none. */
static const char *renamed(ct_context *cx, const char *program, const char *from, const char *to) {
    const char *last = NULL;
    for (const char *at = strstr(ct_path_name(program), from); at; at = strstr(at + 1, from)) {
        last = at;
    }
    return last ? CT_CONCAT(cx, ct_copy(cx, program, (size_t)(last - program)), to, last + strlen(from)) : NULL;
}

static const char *sibling(ct_context *cx, const ct_prober *prober, const char *program, enum language wanted) {
    /* Cray's cc goes with CC; a c++ beside it would be another compiler. */
    static const char *const pairs[][2] = {{"clang", "clang++"}, {"gcc", "g++"}, {"icx", "icpx"}, {"icc", "icpc"},
                                           {"nvc", "nvc++"},     {"cc", "CC"},   {"cc", "cxx"},   {"cc", "c++"}};
    bool names_ignore_case = ct_machine_is_mac(ct_machine_here(cx));
    for (size_t i = 0; i < CT_COUNT(pairs); i++) {
        if (names_ignore_case && ct_equal(pairs[i][CXX], "CC")) {
            continue;
        }
        const char *name = renamed(cx, program, pairs[i][wanted == C ? CXX : C], pairs[i][wanted]);
        if (name && ct_prober_which(cx, prober, name)) {
            return name;
        }
    }
    return NULL;
}

/* One driver's launcher and flags around the other language's driver. Empty if there is no such driver. */
static ct_list sibling_command(ct_context *cx, const ct_prober *prober, ct_list command, enum language wanted) {
    size_t at = ct_driver_index(cx, prober, command);
    const char *other = sibling(cx, prober, command.items[at], wanted);
    const char *found = ct_prober_which(cx, prober, command.items[at]);
    const char *real = found ? ct_inputs_real(cx, prober->inputs, found) : NULL;
    if (!other && real) {
        other = sibling(cx, prober, real, wanted);
    }
    /* A standard belongs to one language, and C has no -stdlib either. */
    const char *left_out = wanted == CXX ? "-std=" : "-std";
    ct_list derived = {0};
    for (size_t i = 0; other && i < command.count; i++) {
        if (!ct_has_prefix(command.items[i], left_out)) {
            ct_list_add(cx, &derived, i == at ? other : command.items[i]);
        }
    }
    return derived;
}

/* With absolute programs. An error sends the user to `setting`. */
static ct_list runnable(ct_context *cx, const ct_prober *prober, ct_list args, const char *what, const char *setting) {
    ct_list command = {0};
    /* `A=b cc` is the shell's own way to say `env A=b cc`. */
    if (args.items[0][strcspn(args.items[0], "=/")] == '=') {
        ct_list_add(cx, &command, "env");
    }
    CT_EACH(arg, args) {
        bool is_program = command.count && *arg != '-' && strchr(arg, '/') && ct_prober_which(cx, prober, arg);
        ct_list_add(cx, &command, is_program ? ct_inputs_absolute(cx, prober->inputs, arg) : arg);
    }
    return ct_which_require(cx, prober->lookup, command, what, setting);
}

/* The first of `names` that is on PATH, or else the first of all, for the error to name. */
static ct_list default_command(ct_context *cx, const ct_prober *prober, ct_list names) {
    CT_EACH(name, names) {
        if (ct_prober_which(cx, prober, name)) {
            return ct_list_copy(cx, CT_LIST(name));
        }
    }
    return ct_list_slice(cx, names, 0, 1);
}

/* Another C compiler goes with its own C++ compiler, not with the target's. */
static bool inherits_cxx(ct_context *cx, const ct_prober *prober, ct_setting cc, const ct_toolset *target) {
    if (ct_list_equal(cc.values, ct_prober_setting(cx, prober, target->scope, CT_KEY_CC).values)) {
        return true;
    }
    const char *program = cc.values.count ? ct_prober_which(cx, prober, cc.values.items[0]) : NULL;
    return program && ct_list_equal(CT_LIST(program), target->compilers.c.command);
}

/* A derived command keeps the kind of its origin, which says what its relative paths start from. */
static ct_setting choose_c(ct_context *cx, const ct_prober *prober, ct_setting cc, ct_setting cxx,
                           const char *variable) {
    if (cc.values.count) {
        return (ct_setting){runnable(cx, prober, cc.values, "C compiler", cc.origin.text), cc.origin};
    }
    if (cxx.values.count) {
        cc.values = sibling_command(cx, prober, runnable(cx, prober, cxx.values, "C++ compiler", cxx.origin.text), C);
        cc.origin = (ct_origin){cxx.origin.kind, variable};
    }
    if (!cc.values.count) {
        cc = (ct_setting){default_command(cx, prober, CT_LIST("gcc", "cc", "clang")), {CT_FROM_ENV, "PATH"}};
    }
    return (ct_setting){runnable(cx, prober, cc.values, "C compiler", variable), cc.origin};
}

static ct_setting choose_cxx(ct_context *cx, const ct_prober *prober, ct_setting cc, ct_setting cxx,
                             const char *variable) {
    if (cxx.values.count) {
        return (ct_setting){runnable(cx, prober, cxx.values, "C++ compiler", cxx.origin.text), cxx.origin};
    }
    cxx = (ct_setting){sibling_command(cx, prober, cc.values, CXX), {cc.origin.kind, "the C compiler's sibling"}};
    if (!cxx.values.count) {
        cxx = (ct_setting){default_command(cx, prober, CT_LIST("c++", "g++", "clang++")), {CT_FROM_ENV, "PATH"}};
    }
    return (ct_setting){runnable(cx, prober, cxx.values, "C++ compiler", variable), cxx.origin};
}

/* Stock Bazel reads only CC, so its users put g++ or mpicxx there. */
static bool is_cxx_driver(ct_context *cx, const ct_prober *prober, ct_list command) {
    const char *name = ct_path_name(command.items[ct_driver_index(cx, prober, command)]);
    return strstr(name, "++") || strstr(name, "cxx") || strstr(name, "icpx") || strstr(name, "icpc") ||
           ct_equal(name, "CC") || ct_equal(name, "mpiCC");
}

static ct_list c_driver_beside(ct_context *cx, const ct_prober *prober, ct_setting cc) {
    ct_list command = sibling_command(cx, prober, cc.values, C);
    if (command.count) {
        return runnable(cx, prober, command, "C compiler", cc.origin.text);
    }
    ct_note(cx,
            "%s names a C++ compiler\n  it will compile C sources as C++, since no C compiler is beside it\n"
            "  name a C compiler: links use the C++ one anyway",
            cc.origin.text);
    return cc.values;
}

static ct_list with_launcher(ct_context *cx, const ct_prober *prober, ct_setting launcher, ct_list command) {
    if (!launcher.values.count) {
        return command;
    }
    ct_list launched = ct_prober_require(cx, prober, launcher, "launcher");
    if (ct_inputs_same(cx, prober->inputs, launched.items[0], command.items[0])) {
        return command;
    }
    ct_list_extend(cx, &launched, command);
    return launched;
}

ct_toolset ct_drivers_choose(ct_context *cx, const ct_prober *prober, ct_scope scope, const ct_toolset *target) {
    ct_setting cc = ct_prober_setting(cx, prober, scope, CT_KEY_CC);
    ct_scope cxx_scope = {scope.role, scope.inherits && inherits_cxx(cx, prober, cc, target)};
    ct_setting cxx = ct_prober_setting(cx, prober, cxx_scope, CT_KEY_CXX);

    cc = choose_c(cx, prober, cc, cxx, ct_key_variable(cx, &ct_keys[CT_KEY_CC], scope.role));
    if (is_cxx_driver(cx, prober, cc.values)) {
        cxx = cxx.values.count ? cxx : cc;
        cc.values = c_driver_beside(cx, prober, cc);
    }
    cxx = choose_cxx(cx, prober, cc, cxx, ct_key_variable(cx, &ct_keys[CT_KEY_CXX], scope.role));

    ct_toolset toolset = {.scope = scope, .c_origin = cc.origin, .cxx_origin = cxx.origin};
    ct_setting launcher = ct_prober_setting(cx, prober, scope, CT_KEY_LAUNCHER);
    toolset.compilers.c.command = with_launcher(cx, prober, launcher, cc.values);
    toolset.compilers.cxx.command = with_launcher(cx, prober, launcher, cxx.values);
    ct_toolset_add_origin(cx, &toolset, CT_FIELD_CC, cc.origin.text);
    ct_toolset_add_origin(cx, &toolset, CT_FIELD_CXX, cxx.origin.text);
    return toolset;
}
