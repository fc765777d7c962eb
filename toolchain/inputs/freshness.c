#include "inputs/freshness.h"

#include <sys/utsname.h>

#include "base/env.h"
#include "base/path.h"
#include "base/quote.h"
#include "inputs/file_status.h"
#include "inputs/id.h"
#include "inputs/state_file.h"
#include "model/names.h"

/* Its first row is the request. Each other is a watch: its aspect, state and path. */
#define RECORD ".inputs"

/* Any variable may steer a version manager, and another machine has another CPU. */
const char *ct_freshness_request(ct_context *cx, ct_list env, ct_list arguments) {
    ct_list parts = {0};
    CT_EACH(entry, env) {
        if (!ct_list_has(CT_LIST("_", "PWD", "OLDPWD", "SHLVL", CT_CALLS_VARIABLE), ct_pair_name(cx, entry))) {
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
    ct_state record = ct_state_load(cx, ct_path_join(cx, package_dir, RECORD));
    freshness.holds = freshness.same_request = record.count && ct_equal(ct_list_first(record.items[0]), request);
    for (size_t i = 1; i < record.count; i++) {
        ct_list fields = record.items[i];
        if (fields.count != 3) {
            return (ct_freshness){0};
        }
        enum ct_aspect aspect = (unsigned char)*fields.items[0];
        const char *state = fields.items[1], *path = fields.items[2];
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
    ct_state record = {0};
    ct_state_add(cx, &record, CT_LIST(request));
    CT_EACH_ITEM(ct_watch, watch, inputs->watches) {
        ct_state_add(cx, &record, CT_LIST(ct_format(cx, "%c", watch->aspect), watch->state, watch->path));
    }
    ct_state_save(cx, ct_path_join(cx, package_dir, RECORD), record);
}

static bool is_under_any(const char *path, ct_list folders) {
    CT_EACH(folder, folders) {
        if (ct_path_within(path, folder)) {
            return true;
        }
    }
    return false;
}

bool ct_freshness_is_in_doubt(const ct_inputs *inputs, const char *package_dir, ct_list folders, int64_t since) {
    CT_EACH_ITEM(ct_watch, watch, inputs->watches) {
        struct stat info;
        if (watch->aspect != CT_CONTENTS || ct_path_within(watch->path, package_dir) || stat(watch->path, &info) != 0) {
            continue;
        }
        /* A date in the future is a file server's wrong clock. */
        int64_t written = ct_file_status_of(&info).ctime;
        if (written >= since && written <= ct_time_now() &&
            (!S_ISDIR(info.st_mode) || is_under_any(watch->path, folders))) {
            return true;
        }
    }
    return false;
}
