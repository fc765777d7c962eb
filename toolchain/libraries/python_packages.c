#include "libraries/python_packages.h"

#include <ctype.h>

#include "base/path.h"
#include "base/process.h"

/* The start-up files of a site may print too, so our lines are marked. */
#define MARK "crosstie:"

static const char question[] = "import os,sys,sysconfig\n"
                               "for a in [sysconfig.get_path('include')]+sys.path:\n"
                               " sys.stdout.buffer.write(b'\\n" MARK "'+os.fsencode(a)+b'\\n')";

static const char *normal_name(ct_context *cx, const char *text, size_t length) {
    char *name = ct_copy(cx, text, length);
    for (char *at = name; *at; at++) {
        *at = (char)(strchr("-.", *at) ? '_' : tolower((unsigned char)*at));
    }
    return name;
}

/* Like "six-1.16.0.dist-info", "six-1.16.0-py3.11.egg-info" or "six.py". */
static void add_entry(ct_context *cx, ct_python_packages *packages, const char *dir, const char *entry) {
    bool is_distribution = ct_has_suffix(entry, ".dist-info") || ct_has_suffix(entry, ".egg-info");
    const char *stem = ct_path_with_suffix(cx, entry, "");
    const char *name = normal_name(cx, stem, strcspn(stem, is_distribution ? "-" : "."));
    const char *known = ct_map_get(&packages->versions, name), *dash = strchr(stem, '-');
    if (known && (*known || !is_distribution)) {
        return;
    }
    ct_map_set(cx, &packages->versions, name,
               is_distribution && dash ? ct_copy(cx, dash + 1, strcspn(dash + 1, "-")) : "");
    if (is_distribution) {
        ct_list_add(cx, &packages->distributions, name);
        ct_map_set(cx, &packages->metadata, name, ct_path_join(cx, dir, entry));
    }
}

ct_python_packages ct_python_packages_in(ct_context *cx, ct_inputs *inputs, ct_list dirs) {
    ct_python_packages packages = {.dirs = dirs};
    CT_EACH(dir, dirs) {
        ct_list entries = ct_inputs_list(cx, inputs, dir);
        CT_EACH(entry, entries) {
            add_entry(cx, &packages, dir, entry);
        }
    }
    return packages;
}

ct_python_packages ct_python_packages_find(ct_context *cx, ct_inputs *inputs, const ct_python *python) {
    if (!python->interpreter) {
        return (ct_python_packages){0};
    }
    ct_process process = {.command = CT_LIST(python->interpreter, "-B", "-c", question),
                          .env = python->env,
                          .capture = CT_CAPTURE_APART,
                          .time_limit = CT_PROBE_TIME_LIMIT};
    if (!ct_process_run(cx, &process)) {
        ct_fail(cx, CT_FAILED, "%s cannot say where its packages are\n  %s\n  name another with --python",
                python->interpreter, ct_process_failure(cx, &process));
    }
    ct_list lines = ct_list_split(cx, process.output, "\n"), paths = {0};
    CT_EACH(line, lines) {
        ct_list_add_optional(cx, &paths, ct_has_prefix(line, MARK "/") ? line + strlen(MARK) : NULL);
    }
    ct_python_packages packages = ct_python_packages_in(cx, inputs, ct_list_tail(cx, paths, 1));
    packages.interpreter = python->interpreter;
    packages.version = ct_path_with_suffix(cx, python->version, "");
    packages.include_dir = ct_list_first(paths);
    return packages;
}

const char *ct_python_package_version(ct_context *cx, const ct_python_packages *packages, const char *name) {
    return ct_map_get(&packages->versions, normal_name(cx, name, strlen(name)));
}

const char *ct_python_package_metadata(ct_context *cx, const ct_python_packages *packages, const char *name) {
    return ct_map_get(&packages->metadata, normal_name(cx, name, strlen(name)));
}

ct_list ct_python_lock_differences(ct_context *cx, const ct_python_packages *packages, const char *lock_text) {
    ct_list lines = ct_list_split(cx, lock_text, "\r\n"), differences = {0};
    CT_EACH(line, lines) {
        const char *pin = isalnum((unsigned char)*line) ? strstr(line, "==") : NULL;
        if (!pin) {
            continue;
        }
        const char *name = ct_copy(cx, line, strcspn(line, "[= "));
        const char *locked = ct_copy(cx, pin + 2, strcspn(pin + 2, " \\;"));
        const char *installed = ct_python_package_version(cx, packages, name);
        if (installed && *installed && !ct_equal(installed, locked)) {
            ct_list_add(cx, &differences, ct_format(cx, "%s %s, not %s", name, installed, locked));
        }
    }
    return differences;
}
