#include "probe/clean_flags.h"

#include <ctype.h>

#include "base/file.h"
#include "base/notes.h"
#include "base/quote.h"
#include "cc/linker_args.h"
#include "probe/flag_paths.h"

static bool is_dropped(ct_context *cx, ct_list drop, const ct_arg *arg) {
    ct_list spelled = {0}, linker_args = ct_linker_args_of(cx, arg);
    ct_arg_spell(cx, &spelled, arg);
    if (ct_is_dropped(drop, ct_list_join(cx, spelled, " ")) || ct_is_dropped(drop, arg->text)) {
        return true;
    }
    CT_EACH(text, linker_args) {
        if (ct_is_dropped(drop, text) || ct_is_dropped(drop, strchr(text, '/'))) {
            return true;
        }
    }
    return ct_arg_has(arg, CT_TAKES_PATH) && ct_is_dropped(drop, arg->value);
}

/* $ORIGIN and its kin are for the loader to expand. */
static bool is_loader_token(const char *name) {
    ct_list tokens = CT_LIST("ORIGIN", "LIB", "PLATFORM");
    CT_EACH(token, tokens) {
        const char *rest = ct_skip_prefix(name, token);
        if (rest && !isalnum((unsigned char)*rest) && *rest != '_') {
            return true;
        }
    }
    return false;
}

static bool looks_unexpanded(const char *text, bool is_path) {
    if (*text == '~' || strstr(text, "~/")) {
        return true;
    }
    const char *dollar = strchr(text, '$');
    const char *name = dollar ? dollar + strspn(dollar, "${") : NULL;
    return name && (is_path || strchr(name, '/')) && !is_loader_token(name);
}

static void check_expanded(ct_context *cx, const ct_prober *prober, ct_origin origin, const ct_arg *arg) {
    bool takes_path = ct_arg_has(arg, CT_TAKES_PATH);
    ct_list paths = ct_linker_args_of(cx, arg);
    if (takes_path) {
        ct_list_add(cx, &paths, arg->value);
    }
    CT_EACH(path, paths) {
        if (!looks_unexpanded(path, takes_path) ||
            ct_inputs_exists(cx, prober->inputs, ct_prober_absolute(cx, prober, origin, path))) {
            continue;
        }
        const char *message = ct_format(
            cx, "%s has the path %s\n  ~ and variables are not expanded\n  write the whole path", origin.text, path);
        if (origin.kind != CT_FROM_ENV) {
            ct_fail(cx, CT_BAD_INPUT, "%s", message);
        }
        ct_note(cx, "%s", message);
    }
}

/* `-Wl,-rpath -Wl,DIR` is one flag in two arguments. */
static size_t last_of_flag(ct_context *cx, ct_args args, size_t first) {
    ct_list linker_args = ct_linker_args_of(cx, &args.items[first]);
    bool continues = linker_args.count && ct_linker_arg_takes_dir(linker_args.items[linker_args.count - 1]);
    return continues && first + 1 < args.count ? first + 1 : first;
}

enum { LINKER_FILE_DEPTH = 8 };

/* The arguments with each readable @FILE replaced by its contents. On macOS @rpath is no file. */
static ct_list read_linker_files(ct_context *cx, const ct_prober *prober, ct_origin origin, ct_list args, int depth) {
    ct_list read = {0};
    CT_EACH(arg, args) {
        ct_buffer text;
        if (*arg == '@' && depth < LINKER_FILE_DEPTH &&
            ct_inputs_read(cx, prober->inputs, ct_prober_absolute(cx, prober, origin, arg + 1), CT_MIB, &text)) {
            ct_list_extend(cx, &read,
                           read_linker_files(cx, prober, origin, ct_split_response(cx, text.data), depth + 1));
        } else {
            ct_list_add(cx, &read, arg);
        }
    }
    return read;
}

/* -Wl,@FILE may hold search paths and libraries, which have to follow the project's. */
static ct_args open_linker_files(ct_context *cx, const ct_prober *prober, ct_origin origin, ct_args args) {
    ct_args opened = {0};
    CT_EACH_ARG(arg, args) {
        ct_list given = ct_linker_args_of(cx, arg), read = read_linker_files(cx, prober, origin, given, 0);
        if (ct_list_equal(given, read) || strchr(ct_list_join(cx, read, ""), ',')) {
            ct_args_add(cx, &opened, *arg);
        } else if (read.count) {
            ct_args_parse(cx, &opened, CT_LIST(CT_CONCAT(cx, "-Wl,", ct_list_join(cx, read, ","))), origin.text);
        }
    }
    return opened;
}

ct_args ct_flags_clean(ct_context *cx, const ct_prober *prober, ct_setting flags, ct_list drop) {
    ct_args parsed = {0}, kept = {0};
    ct_args_parse(cx, &parsed, flags.values, flags.origin.text);
    CT_EACH(file, parsed.response_files) {
        ct_inputs_watch(cx, prober->inputs, ct_inputs_absolute(cx, prober->inputs, file));
    }
    parsed = open_linker_files(cx, prober, flags.origin, parsed);
    const char *linker_option = "";
    for (size_t first = 0, last; first < parsed.count; first = last + 1) {
        last = last_of_flag(cx, parsed, first);
        if (flags.origin.kind == CT_FROM_ENV &&
            (is_dropped(cx, drop, &parsed.items[first]) || is_dropped(cx, drop, &parsed.items[last]))) {
            continue;
        }
        for (size_t i = first; i <= last; i++) {
            check_expanded(cx, prober, flags.origin, &parsed.items[i]);
            ct_arg arg = ct_flag_anchor(cx, prober, flags.origin, &parsed.items[i], &linker_option);
            ct_args_add(cx, &kept, arg);
            /* A program or an include/ that appears in a -B directory changes what the driver does. */
            if (ct_arg_is(&arg, CT_TOOL_DIR)) {
                ct_inputs_watch(cx, prober->inputs, arg.value);
            }
        }
    }
    return kept;
}
