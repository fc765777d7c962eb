#include "cc/args.h"

#include <errno.h>

#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"
#include "cc/language.h"

enum { DEPTH_LIMIT = 32, SIZE_LIMIT = 16 * CT_MIB, ARG_LIMIT = 500000, LEAST_CHARGE = 4096 };

#define LIMITS "a call's response files may nest 32 deep, and come to 16 MiB, 4,000 files and 500,000 arguments"

struct parser {
    ct_context *cx;
    ct_args *args;
    const char *origin;
    size_t waiting[CT_VIA_COUNT]; /* for each way of passing, 1 + the index of an option whose value is still to come */
    enum ct_passed_via next_via;
    size_t unknown;   /* 1 + the index of the argument before, if that was an option that we do not know */
    bool only_inputs; /* after -- */
    ct_list open_files, open_inodes;
    size_t bytes_read, args_read;
};

static void take(struct parser *parser, const char *text, enum ct_passed_via passed_via);

static char *read_response(ct_context *cx, const char *path, size_t limit, size_t *length, const char *origin) {
    ct_buffer text;
    if (!ct_file_read(cx, path, limit, &text)) {
        int cause = errno;
        const char *cure = origin ? CT_CONCAT(cx, "correct the path after the @ in ", origin)
                                  : "check the path after the @, and that the action has the file as an input";
        ct_fail(cx, CT_FAILED, "cannot read the response file %s\n  %s\n  %s", path, strerror(cause),
                cause == EFBIG ? LIMITS : cure);
    }
    *length = text.length;
    return text.data;
}

static void take_response(struct parser *parser, const char *path, enum ct_passed_via passed_via) {
    ct_context *cx = parser->cx;
    size_t length;
    char *contents = read_response(cx, path, SIZE_LIMIT - parser->bytes_read, &length, parser->origin);
    parser->bytes_read += length > LEAST_CHARGE ? length : LEAST_CHARGE;
    const char *inode = ct_path_inode(cx, path);
    if (ct_list_has(parser->open_inodes, inode)) {
        ct_fail(cx, CT_FAILED, "the response file %s includes itself\n  by way of %s\n  remove that @%s", path,
                ct_list_join(cx, parser->open_files, ", "), path);
    }
    ct_list texts = ct_split_response(cx, contents);
    parser->args_read += texts.count;
    if (parser->open_files.count >= DEPTH_LIMIT || parser->bytes_read >= SIZE_LIMIT || parser->args_read > ARG_LIMIT) {
        ct_fail(cx, CT_FAILED, "the response file %s is too much\n  " LIMITS "\n  use fewer or smaller files", path);
    }
    ct_list_add(cx, &parser->open_files, path);
    ct_list_add(cx, &parser->open_inodes, inode ? inode : path);
    ct_list_add(cx, &parser->args->response_files, path);
    ct_args *args = parser->args;
    args->items =
        ct_grow(cx, args->items, args->count, &args->capacity, args->count + texts.count + 64, sizeof(ct_arg));
    CT_EACH(text, texts) {
        take(parser, text, passed_via);
    }
    ct_list_pop(&parser->open_files);
    ct_list_pop(&parser->open_inodes);
}

/* Folders that depend on the sysroot are the compiler's to place. A call's -I- passes for a folder of the workspace,
 * which keeps its place among the others: it changes what each -I before it means. */
static void set_value(ct_arg *arg, const char *value) {
    static const ct_option odd = {"", CT_PREPROCESSES | CT_MOVES_SEARCH, CT_OTHER_INCLUDE_DIR};
    arg->value = value;
    bool is_sites_barrier = arg->origin && ct_equal(value, "-");
    if (ct_arg_is_include_dir(arg) && (*value == '=' || ct_has_prefix(value, "$SYSROOT") || is_sites_barrier)) {
        arg->option = &odd;
    }
}

/* After -Wp, or -Xclang, an -o or a file name is not the driver's, and tells nothing about the call. */
static bool means_the_same_to_cc1(const ct_arg *arg) {
    return ct_arg_is(arg, CT_OTHER) || ct_arg_is_include_dir(arg) || ct_arg_is(arg, CT_OTHER_INCLUDE_DIR) ||
           ct_arg_is(arg, CT_FRAMEWORK_DIR) || ct_arg_has(arg, CT_DEPENDENCIES);
}

/* Intel's -xHost and -xCORE-AVX2 name a CPU. Taken for a language, they would hide the call's sources from us. */
static bool only_looks_like_a_language(const ct_arg *arg) {
    const char *name = ct_arg_is(arg, CT_LANGUAGE) ? ct_skip_prefix(arg->text, "-x") : NULL;
    return name && *name && !ct_equal(name, "none") && !ct_language_named(name);
}

static void take_option(struct parser *parser, const char *text, enum ct_passed_via passed_via) {
    static const ct_option passed = {"", 0, CT_OTHER};
    /* Unlike the driver's, the preprocessor's own -MD takes the file. */
    static const ct_option depfile = {"", CT_SEPARATE | CT_DEPENDENCIES, CT_DEPFILE};
    ct_arg arg = {.option = ct_option_find(text), .text = text, .origin = parser->origin, .passed_via = passed_via};
    if (passed_via == CT_VIA_PREPROCESSOR && (ct_equal(text, "-MD") || ct_equal(text, "-MMD"))) {
        arg.option = &depfile;
    } else if ((passed_via != CT_DIRECT && !means_the_same_to_cc1(&arg)) || only_looks_like_a_language(&arg)) {
        arg.option = &passed;
    }
    const char *rest = arg.option == &depfile ? "" : text + strlen(arg.option->name);
    if (ct_arg_has(&arg, CT_SEPARATE) && !*rest) {
        parser->waiting[passed_via] = parser->args->count + 1;
    } else if (ct_arg_has(&arg, CT_JOINED) || ct_arg_is(&arg, CT_INPUT)) {
        set_value(&arg, rest);
    }
    ct_args_add(parser->cx, parser->args, arg);
    bool may_take_value = ct_arg_is(&arg, CT_OTHER) && !*arg.option->name && *text == '-' && !strchr(text, '=');
    parser->unknown = may_take_value && passed_via == CT_DIRECT && !arg.value ? parser->args->count : 0;
}

/* Drivers have hundreds of options that take the next argument. A setting holds no sources, so there a bare word after
 * an option that we do not know is its value, unless it is a library. */
static bool take_as_value(struct parser *parser, size_t unknown, const char *text) {
    static const ct_option further_value = {"", 0, CT_OTHER};
    ct_arg *option = unknown ? &parser->args->items[unknown - 1] : NULL;
    if (!option || !parser->origin || *text == '-') {
        return false;
    }
    /* ld64 has -weak_library, -reexport_library and more. */
    if (ct_is_linker_input(text) && (option->value || !ct_has_suffix(option->text, "_library"))) {
        return false;
    }
    if (option->value) {
        ct_args_add(parser->cx, parser->args,
                    (ct_arg){.option = &further_value, .text = text, .origin = parser->origin});
    } else {
        option->separate = true;
        option->value = text;
    }
    /* Some take several, as -sectcreate SEGMENT SECTION FILE does. */
    parser->unknown = unknown;
    return true;
}

static bool names_response_file(const char *text, const ct_arg *waiting) {
    /* The linker's values start with @ on macOS: @rpath, @loader_path. */
    if (*text != '@' || !text[1] || strstr(text, "/" CT_OBJECT_LIST) || strstr(text, CT_OPEN_OBJECT_LIST) ||
        (waiting && ct_arg_has(waiting, CT_LINKS))) {
        return false;
    }
    return ct_path_exists(text + 1) || !ct_path_exists(text); /* a source may be called @a.c */
}

static bool take_pass_through(struct parser *parser, const char *text) {
    if (ct_has_prefix(text, "-Wp,")) {
        ct_list parts = ct_list_split(parser->cx, text + 4, ",");
        size_t first = parser->args->count;
        CT_EACH(part, parts) {
            take(parser, part, CT_VIA_PREPROCESSOR);
        }
        for (size_t i = first + 1; i < parser->args->count; i++) {
            parser->args->items[i].follows_comma = true;
        }
    } else if (ct_has_prefix(text, "-Xclang=")) {
        take(parser, text + 8, CT_VIA_CLANG);
    } else if (ct_equal(text, "-Xclang") || ct_equal(text, "-Xpreprocessor")) {
        parser->next_via = ct_equal(text, "-Xclang") ? CT_VIA_CLANG : CT_VIA_PREPROCESSOR;
    } else {
        return false;
    }
    return true;
}

static void take_direct(struct parser *parser, const char *text, size_t unknown) {
    if (parser->only_inputs) {
        take_option(parser, *text == '-' && text[1] ? CT_CONCAT(parser->cx, "./", text) : text, CT_DIRECT);
    } else if (ct_equal(text, "--")) {
        parser->only_inputs = true; /* the word itself has to go, since our flags follow the call's */
    } else if (*text == '-' ? !take_pass_through(parser, text) : !take_as_value(parser, unknown, text)) {
        take_option(parser, text, CT_DIRECT);
    }
}

static void take(struct parser *parser, const char *text, enum ct_passed_via passed_via) {
    if (parser->next_via != CT_DIRECT) {
        passed_via = parser->next_via;
        parser->next_via = CT_DIRECT;
    }
    ct_arg *waiting = parser->waiting[passed_via] ? &parser->args->items[parser->waiting[passed_via] - 1] : NULL;
    size_t unknown = passed_via == CT_DIRECT ? parser->unknown : 0;
    parser->unknown = 0;
    if (names_response_file(text, waiting)) {
        take_response(parser, text + 1, passed_via);
    } else if (waiting) {
        parser->waiting[passed_via] = 0;
        waiting->separate = true;
        set_value(waiting, text);
    } else if (passed_via != CT_DIRECT) {
        take_option(parser, text, passed_via);
    } else {
        take_direct(parser, text, unknown);
    }
}

void ct_args_parse(ct_context *cx, ct_args *args, ct_list texts, const char *origin) {
    struct parser parser = {.cx = cx, .args = args, .origin = origin};
    args->items = ct_grow(cx, args->items, args->count, &args->capacity, args->count + texts.count, sizeof(ct_arg));
    CT_EACH(text, texts) {
        take(&parser, text, CT_DIRECT);
    }
    const char *unfinished = parser.next_via == CT_DIRECT ? NULL : texts.items[texts.count - 1];
    for (size_t via = 0; via < CT_VIA_COUNT && !unfinished; via++) {
        if (parser.waiting[via]) {
            unfinished = args->items[parser.waiting[via] - 1].text;
        }
    }
    if (!unfinished) {
        return;
    }
    enum ct_status status = origin ? CT_BAD_INPUT : CT_FAILED;
    ct_fail(cx, status, "%s has no value\n  it comes last in %s\n  add its value, or remove it", unfinished,
            origin ? origin : "the compiler's arguments");
}

ct_list ct_args_read_plain_params(ct_context *cx, ct_list texts) {
    ct_list read = {0};
    size_t length;
    CT_EACH(text, texts) {
        if (*text == '@' && ct_has_suffix(text, ".params")) {
            ct_list_extend(cx, &read, ct_list_split(cx, read_response(cx, text + 1, SIZE_LIMIT, &length, NULL), "\n"));
        } else {
            ct_list_add(cx, &read, text);
        }
    }
    return read;
}

void ct_args_add(ct_context *cx, ct_args *args, ct_arg arg) { CT_PUSH(cx, args, arg); }

bool ct_args_have(ct_args args, const char *text) {
    CT_EACH_ARG(arg, args) {
        if (arg->option->meaning != CT_INPUT && ct_equal(arg->text, text)) {
            return true;
        }
    }
    return false;
}

bool ct_args_is_further_arch(ct_args args, const ct_arg *arg) {
    for (const ct_arg *earlier = args.items; ct_equal(arg->text, "-arch") && earlier < arg; earlier++) {
        if (ct_equal(earlier->text, "-arch")) {
            return true;
        }
    }
    return false;
}

const char *ct_args_last(ct_args args, enum ct_meaning meaning) {
    const char *value = NULL;
    CT_EACH_ARG(arg, args) {
        if (ct_arg_is(arg, meaning)) {
            value = arg->value;
        }
    }
    return value;
}

static bool fits_between_commas(const char *text) { return *text && !strchr(text, ','); }

static void spell_passed_on(ct_context *cx, ct_list *texts, const ct_arg *arg) {
    bool fits = fits_between_commas(arg->text) && (!arg->separate || fits_between_commas(arg->value));
    if (arg->passed_via == CT_VIA_PREPROCESSOR && fits) {
        /* ccache turns a lone -Wp,-DX into -DX, which a -Wp,-UX then undoes. Fedora's flags have the two in one. */
        bool goes_on = arg->follows_comma && texts->count && ct_has_prefix(texts->items[texts->count - 1], "-Wp,");
        const char *joined = CT_CONCAT(cx, goes_on ? ct_list_pop(texts) : "-Wp", ",", arg->text);
        ct_list_add(cx, texts, arg->separate ? CT_CONCAT(cx, joined, ",", arg->value) : joined);
        return;
    }
    const char *passer = arg->passed_via == CT_VIA_CLANG ? "-Xclang" : "-Xpreprocessor";
    CT_ADD(cx, texts, passer, arg->text);
    if (arg->separate) {
        CT_ADD(cx, texts, passer, arg->value);
    }
}

void ct_arg_spell(ct_context *cx, ct_list *texts, const ct_arg *arg) {
    if (arg->passed_via != CT_DIRECT) {
        spell_passed_on(cx, texts, arg);
        return;
    }
    ct_list_add(cx, texts, arg->text);
    if (arg->separate) {
        ct_list_add(cx, texts, arg->value);
    }
}

bool ct_arg_is_forced_include(const ct_arg *arg) {
    const char *name = arg->option->name;
    return ct_list_has(
        CT_LIST("-include", "--include", "--include=", "-include-pch", "-imacros", "--imacros", "--imacros="), name);
}

ct_arg ct_arg_with_value(ct_context *cx, const ct_arg *arg, const char *value) {
    ct_arg changed = *arg;
    changed.value = value;
    if (!arg->separate) {
        changed.text = CT_CONCAT(cx, arg->option->name, value);
    }
    return changed;
}
