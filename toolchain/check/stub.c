#include "check/stub.h"

#include <ctype.h>

#include "base/path.h"
#include "base/texts.h"
#include "cc/args.h"
#include "cc/language.h"
#include "cc/linker_args.h"

static bool is_relative_path(const char *word) {
    const char *suffix = strrchr(word, '.');
    if (*word == '/' || *word == '-') {
        return false;
    }
    return strchr(word, '/') || ct_is_linker_input(word) || (suffix && isalpha((unsigned char)suffix[1]));
}

/* We cannot know what every option does with an absolute path, so only those that are known to read it keep one. */
static bool only_reads(const char *option) {
    const char *name = option + strspn(option, "-");
    return ct_list_has(CT_LIST("", "L", "R", "T", "library-path", "dynamic-linker", "dynamic-list", "plugin", "load"),
                       name) ||
           ct_has_prefix(name, "rpath") || ct_has_prefix(name, "fplugin") ||
           ct_contains_any(name, CT_TEXTS("script", "sysroot", "ignorelist", "blacklist", "-use"));
}

/* `option` is the one that `word` is the value of, or "". */
static bool names_file(ct_context *cx, const char *option, const char *word) {
    if (*word == '-') {
        option = ct_copy(cx, word, strcspn(word, "=,/"));
    }
    ct_list parts = strpbrk(word, "/.") ? ct_list_split(cx, word, "=,") : (ct_list){0};
    CT_EACH(part, parts) {
        const char *joined = *part == '-' ? strchr(part, '/') : NULL; /* as in -T/a.ld and -Tsub/a.ld */
        if (joined         ? joined != part + 2 || !only_reads(option)
            : *part == '/' ? !only_reads(option)
                           : is_relative_path(part)) {
            return true;
        }
    }
    return false;
}

/* One of the driver's arguments, with a linker's or preprocessor's that it passes on. */
struct unit {
    ct_arg arg;
    ct_list linker_args; /* what is left of them */
    bool is_gone;
};

struct reader {
    ct_stub *stub;
    struct {
        struct unit *items;
        size_t count, capacity;
    } units;
    const char *option; /* the argument before, if it may be an option that waits for its value */
    size_t option_at;
    bool option_is_linkers;
};

static void remember_option(struct reader *reader, const char *word, bool is_linkers) {
    bool is_switch = is_linkers && ct_linker_arg_is_positional(word) && !ct_linker_arg_takes_dir(word);
    reader->option = *word == '-' && !strchr(word, '=') && !is_switch ? word : NULL;
    reader->option_at = reader->units.count - 1;
    reader->option_is_linkers = is_linkers;
}

/* An option goes with its value. */
static void drop_option(struct reader *reader) {
    if (!reader->option) {
        return;
    }
    struct unit *unit = &reader->units.items[reader->option_at];
    if (reader->option_is_linkers) {
        ct_list_pop(&unit->linker_args);
    } else {
        unit->is_gone = true;
    }
    reader->stub->lacks_tools |= ct_contains_any(reader->option, CT_TEXTS("-load", "plugin", "sysroot"));
    reader->option = NULL;
}

/* Returns whether the link keeps it. */
static bool add_library(ct_context *cx, ct_stub *stub, const char *name) {
    /* Bazel names a library that it links by itself after its label: //a/b:c is liba_Sb_Slibc.so. */
    const char *file = *name == ':' ? ct_skip_prefix(name, ":lib") : name;
    if (stub->has_solibs && file && (ct_has_prefix(file, "lib") || strstr(file, "_Slib"))) {
        return false;
    }
    ct_list_add(cx, &stub->libraries, CT_CONCAT(cx, "-l", name));
    return true;
}

static void add_library_dir(ct_context *cx, ct_stub *stub, const char *dir) {
    if (strstr(dir, "/_solib_")) {
        stub->has_solibs = true;
    } else {
        ct_list_add(cx, &stub->search_flags, CT_CONCAT(cx, "-L", dir));
    }
}

/* --whole-archive and --start-lib act on the project's objects, and would be left around nothing. */
static bool is_bracket(const char *word) {
    return *word == '-' &&
           ct_list_has(CT_LIST("whole-archive", "no-whole-archive", "start-lib", "end-lib"), word + strspn(word, "-"));
}

static void read_linker_arg(ct_context *cx, struct reader *reader, const char *word) {
    ct_stub *stub = reader->stub;
    const char *option = reader->option && reader->option_is_linkers ? reader->option : "";
    if (ct_equal(option, "-L") || (ct_has_prefix(word, "-L") && word[2])) {
        if (*word != '-') {
            drop_option(reader);
        }
        add_library_dir(cx, stub, *word == '-' ? word + 2 : word);
    } else if (is_bracket(word)) {
        stub->has_start_lib |= ct_has_suffix(word, "-lib");
    } else if (ct_has_prefix(word, "-l") && word[2] && !ct_contains_any(word, CT_TEXTS("-lto-", "-lto_", "="))) {
        if (add_library(cx, stub, word + 2)) {
            ct_list_add(cx, &reader->units.items[reader->units.count - 1].linker_args, word);
        }
    } else if (*word == '@' || names_file(cx, option, word)) {
        if (*word != '-') {
            drop_option(reader);
        }
    } else {
        if (*word == '/' && ct_has_suffix(option, "rpath")) {
            ct_linker_add_dir_option(cx, &stub->search_flags, "-rpath", word);
        }
        ct_list_add(cx, &reader->units.items[reader->units.count - 1].linker_args, word);
        remember_option(reader, word, true);
        return;
    }
    reader->option = NULL;
}

static bool is_outside(const char *dir) { return *dir == '/' || ct_path_within(dir, ".."); }

/* Bazel overlooks -idirafter, and an -I whose value is separate. */
static bool keeps_include_dir(ct_context *cx, ct_stub *stub, const ct_arg *arg) {
    bool is_checked = ct_arg_is(arg, CT_SYSTEM_DIR) || ct_arg_is(arg, CT_QUOTE_DIR) ||
                      (ct_equal(arg->option->name, "-I") && !arg->separate);
    if (is_checked && arg->passed_via == CT_DIRECT && is_outside(arg->value)) {
        ct_list_add(cx, &stub->include_dirs, arg->value);
    }
    return *arg->value == '/';
}

static bool keeps_input(ct_context *cx, struct reader *reader, const ct_arg *arg) {
    ct_stub *stub = reader->stub;
    if (stub->kind == CT_STUB_COMPILE && ct_equal(reader->option, "-c")) {
        const char *suffix = strrchr(ct_path_name(arg->value), '.');
        stub->suffix = suffix ? suffix : "";
        return false;
    }
    if (ct_is_linker_input(arg->value)) {
        /* TensorFlow's rules give -Wl,--version-script and its file apart, but an object is no such value. */
        if (*arg->value != '/' &&
            ct_contains_any(reader->option ? reader->option : "", CT_TEXTS("force_load", "just-symbols"))) {
            drop_option(reader);
        }
        return *arg->value == '/';
    }
    if (names_file(cx, reader->option ? reader->option : "", arg->value)) {
        drop_option(reader);
        return false;
    }
    return true;
}

static bool chooses_tools(const ct_arg *arg) {
    return ct_arg_has(arg, CT_MOVES_SEARCH) || ct_contains_any(arg->text, CT_TEXTS("-ld", "plugin", "-wrapper"));
}

static bool keeps_option(ct_context *cx, struct reader *reader, const ct_arg *arg) {
    bool takes_path =
        ct_arg_has(arg, CT_TAKES_PATH) || ct_arg_is_forced_include(arg) || ct_equal(arg->option->name, "-T");
    if (!takes_path && ct_arg_has(arg, CT_PREPROCESSES) && !ct_arg_has(arg, CT_MOVES_SEARCH)) {
        return true;
    }
    /* The module maps of layering_check are the project's files, and colours would garble the report. */
    if (ct_list_matches(
            CT_LIST("-fmodule-name*", "-fmodules-strict-decluse", "-fcolor-diagnostics", "-fdiagnostics-color*"),
            arg->text)) {
        return false;
    }
    bool is_kept;
    if (arg->value && (takes_path || chooses_tools(arg))) {
        is_kept = *arg->value == '/' || !(takes_path || is_relative_path(arg->value));
    } else {
        const char *option = *arg->text != '-' && reader->option ? reader->option : "";
        is_kept = !names_file(cx, option, arg->text) && !(arg->separate && names_file(cx, arg->text, arg->value));
    }
    if (!is_kept && *arg->text != '-') {
        drop_option(reader);
    }
    reader->stub->lacks_tools |= !is_kept && chooses_tools(arg);
    return is_kept;
}

static bool keeps(ct_context *cx, struct reader *reader, const ct_arg *arg) {
    if (ct_arg_is_include_dir(arg) || ct_arg_is(arg, CT_FRAMEWORK_DIR)) {
        return keeps_include_dir(cx, reader->stub, arg);
    }
    switch (arg->option->meaning) {
    case CT_OUTPUT:
    case CT_PREFIX_MAP:
        return false;
    case CT_INPUT:
        return keeps_input(cx, reader, arg);
    case CT_LIBRARY_DIR:
        add_library_dir(cx, reader->stub, arg->value);
        return false;
    case CT_LIBRARY:
        return ct_equal(arg->option->name, "-l") ? add_library(cx, reader->stub, arg->value)
                                                 : !is_relative_path(arg->value);
    default:
        return !ct_arg_has(arg, CT_DEPENDENCIES) && keeps_option(cx, reader, arg);
    }
}

static void read_arg(ct_context *cx, struct reader *reader, const ct_arg *arg) {
    bool is_linkers = ct_arg_is(arg, CT_LINKER_ARGS);
    if (is_linkers) {
        CT_PUSH(cx, &reader->units, (struct unit){.arg = *arg});
        ct_list words = ct_linker_args_of(cx, arg);
        CT_EACH(word, words) {
            read_linker_arg(cx, reader, word);
        }
    } else if (keeps(cx, reader, arg)) {
        CT_PUSH(cx, &reader->units, (struct unit){.arg = *arg});
        remember_option(reader, arg->value ? "" : arg->text, false);
    } else {
        reader->option = NULL;
    }
}

static void spell(ct_context *cx, const struct unit *unit, ct_list *flags) {
    if (!ct_arg_is(&unit->arg, CT_LINKER_ARGS)) {
        if (ct_equal(unit->arg.option->name, "-l")) {
            ct_list_add(cx, flags, CT_CONCAT(cx, "-l", unit->arg.value));
        } else {
            ct_arg_spell(cx, flags, &unit->arg);
        }
        return;
    }
    /* Each by itself, so that a library can be left out later. */
    CT_EACH(word, unit->linker_args) {
        if (strchr(word, ',')) {
            CT_ADD(cx, flags, "-Xlinker", word);
        } else {
            ct_list_add(cx, flags, CT_CONCAT(cx, "-Wl,", word));
        }
    }
}

static void read_driver_args(ct_context *cx, ct_stub *stub, ct_list texts) {
    ct_args args = {0};
    struct reader reader = {.stub = stub};
    ct_list in_key = {0};
    ct_args_parse(cx, &args, texts, NULL);
    CT_EACH_ARG(arg, args) {
        read_arg(cx, &reader, arg);
    }
    CT_EACH_ITEM(struct unit, unit, reader.units) {
        const char *name = unit->arg.option->name;
        if (unit->is_gone) {
            continue;
        }
        spell(cx, unit, &stub->flags);
        if (!ct_equal(name, "-D") && !ct_equal(name, "-U")) {
            spell(cx, unit, &in_key);
        }
    }
    ct_list_extend(cx, &in_key, stub->search_flags);
    ct_list_extend(cx, &in_key, stub->include_dirs);
    stub->key = ct_list_join(cx, in_key, "\n");
}

static void read_archiver_args(ct_context *cx, ct_stub *stub, ct_list texts) {
    for (size_t i = 0; i < texts.count && !is_relative_path(texts.items[i]) && *texts.items[i] != '/'; i++) {
        ct_list_add(cx, &stub->flags, texts.items[i]);
    }
    stub->key = ct_list_join(cx, stub->flags, "\n");
}

bool ct_stub_make(ct_context *cx, ct_list command, bool is_compile, ct_stub *stub) {
    *stub = (ct_stub){.kind = is_compile ? CT_STUB_COMPILE : CT_STUB_LINK, .tool = ct_path_name(command.items[0])};
    if (ct_equal(stub->tool, "ar") || ct_equal(stub->tool, "libtool")) {
        stub->kind = CT_STUB_ARCHIVE;
        read_archiver_args(cx, stub, ct_list_tail(cx, command, 1));
    } else {
        read_driver_args(cx, stub, ct_list_tail(cx, command, 1));
    }
    stub->key = ct_format(cx, "%d%d%d%d %s %s\n%s", (int)stub->kind, stub->lacks_tools, stub->has_solibs,
                          stub->has_start_lib, stub->tool, stub->suffix ? stub->suffix : "", stub->key);
    if (stub->kind != CT_STUB_COMPILE) {
        return stub->flags.count > 0;
    }
    return stub->suffix && !ct_list_has(CT_LIST(".cppmap", ".pcm", ".o", ".bc"), stub->suffix);
}

static const char *copy_text(ct_context *cx, const char *text) { return text ? CT_CONCAT(cx, text) : NULL; }

static ct_list copy_texts(ct_context *cx, ct_list texts) {
    ct_list copies = {0};
    CT_EACH(text, texts) {
        ct_list_add(cx, &copies, copy_text(cx, text));
    }
    return copies;
}

ct_stub ct_stub_copy(ct_context *cx, const ct_stub *stub) {
    ct_stub copy = *stub;
    copy.tool = copy_text(cx, stub->tool);
    copy.suffix = copy_text(cx, stub->suffix);
    copy.key = copy_text(cx, stub->key);
    copy.flags = copy_texts(cx, stub->flags);
    copy.include_dirs = copy_texts(cx, stub->include_dirs);
    copy.libraries = copy_texts(cx, stub->libraries);
    copy.search_flags = copy_texts(cx, stub->search_flags);
    return copy;
}

/* A message about a place in the stub's text, as "crosstie-stub.c:1:5: error: ...". */
static bool points_into_stub(const char *output) {
    for (const char *at = output; (at = strstr(at, CT_STUB_NAME ".")); at++) {
        const char *rest = at + strcspn(at, ":( \n");
        if ((*rest == ':' || *rest == '(') && isdigit((unsigned char)rest[1]) && rest[1] != '0') {
            return true;
        }
    }
    return false;
}

bool ct_stub_is_to_blame(const char *output) {
    ct_texts of_flags =
        CT_TEXTS("cannot find -l", "unable to find library", "library not found", "nrecognized", "unknown argument",
                 "unknown option", "unknown command line option", "<command-line>", "<command line>");
    ct_texts of_symbols = CT_TEXTS("undefined reference", "ndefined symbol", "undefined hidden symbol", "entry symbol",
                                   "multiple definition", "duplicate symbol", "required symbol", "symbol not found",
                                   "recompile with -fPI", "not defined");
    return !ct_contains_any(output, of_flags) && (ct_contains_any(output, of_symbols) || points_into_stub(output));
}
