#include "inputs/freshness.h"

#include <sys/utsname.h>
#include <unistd.h>

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"
#include "inputs/id.h"

/* A line for each watch: its aspect, state and path. The request comes last, so a record that was cut short
 * matches none. */
#define RECORD ".inputs"
enum { FIELDS = 3, RECORD_LIMIT = 64 * CT_MIB };

/* Any variable may steer a version manager, and another machine has another CPU. */
const char *ct_freshness_request(ct_context *cx, ct_list env, ct_list arguments) {
    ct_list parts = {0};
    CT_EACH(entry, env) {
        if (!ct_list_has(CT_LIST("_", "PWD", "OLDPWD", "SHLVL"), ct_env_name(cx, entry))) {
            ct_list_add(cx, &parts, entry);
        }
    }
    ct_list_sort(parts);
    struct utsname machine;
    ct_list_add(cx, &parts, uname(&machine) < 0 ? "" : machine.nodename);
    ct_list_extend(cx, &parts, arguments);
    return ct_id_of(cx, ct_quote_command(cx, parts));
}

ct_freshness ct_freshness_check(ct_context *cx, const char *package_dir, const char *request) {
    ct_freshness freshness = {0};
    ct_buffer text;
    if (!ct_file_read(cx, ct_path_join(cx, package_dir, RECORD), RECORD_LIMIT, &text)) {
        return freshness;
    }
    ct_list fields = ct_split_response(cx, text.data);
    if (fields.count % FIELDS != 1) {
        return freshness;
    }
    freshness.holds = freshness.same_request = ct_equal(ct_list_pop(&fields), request);
    for (size_t i = 0; i < fields.count; i += FIELDS) {
        enum ct_aspect aspect = (unsigned char)*fields.items[i];
        const char *state = fields.items[i + 1], *path = fields.items[i + 2];
        if (ct_equal(state, ct_aspect_state(cx, aspect, path))) {
            continue;
        }
        freshness.holds = false;
        if (aspect == CT_CONTENTS && !ct_path_within(path, package_dir) && !ct_path_is_dir(path)) {
            ct_list_add(cx, &freshness.changed_files, path);
        }
    }
    return freshness;
}

void ct_freshness_record(ct_context *cx, const char *package_dir, const char *request, const ct_inputs *inputs) {
    if (access(package_dir, W_OK) != 0) {
        return; /* then each run probes again */
    }
    ct_buffer text = {0}, old;
    CT_EACH_ITEM(ct_watch, watch, inputs->watches) {
        ct_buffer_print(cx, &text, "%c %s %s\n", watch->aspect, ct_quote_response(cx, watch->state),
                        ct_quote_response(cx, watch->path));
    }
    ct_buffer_print(cx, &text, "%s\n", request);
    const char *path = ct_path_join(cx, package_dir, RECORD);
    if (!ct_file_read(cx, path, RECORD_LIMIT, &old) || !ct_equal(old.data, text.data)) {
        ct_file_put(cx, path, text.data);
    }
}
