#include "plan/headers/audit.h"

#include <fcntl.h>

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "cc/depfile.h"
#include "plan/gpu/nvcc_pass.h"
#include "plan/headers/pch.h"
#include "plan/headers/stray.h"

enum { DEPFILE_LIMIT = 256 * CT_MIB };

/* gcc writes a depfile that one of these variables names, as "FILE" or "FILE TARGET", unless a flag asks for one. */
static const char *depfile_of_variables(ct_context *cx, ct_list env) {
    const char *value = ct_env_get(env, "DEPENDENCIES_OUTPUT");
    return ct_list_first(ct_list_split(cx, value ? value : ct_env_get(env, "SUNPRO_DEPENDENCIES"), " "));
}

static bool reads_standard_input(const ct_call *call) {
    CT_EACH_ITEM(ct_source, source, call->sources) {
        if (ct_source_is_standard_input(*source)) {
            return true;
        }
    }
    return false;
}

ct_list ct_audit_prepare(ct_context *cx, ct_plan *plan, ct_audit *audit) {
    const ct_call *call = &audit->call;
    bool asked = false, full = false, partial = call->sources.count > 1 || call->on_gpu;
    CT_EACH_ARG(arg, call->args) {
        if (!ct_arg_has(arg, CT_DEPENDENCIES)) {
            continue;
        }
        asked = true;
        full |= ct_equal(arg->text, "-MD") || ct_equal(arg->text, "-M");
        partial |= ct_has_prefix(arg->text, "-MM") || ct_has_prefix(arg->text, "--") || arg->passed_via == CT_VIA_CLANG;
    }
    partial |= !asked && depfile_of_variables(cx, plan->env);
    const char *named = ct_args_last(call->args, CT_DEPFILE);
    if (ct_depfile_is_a_file(named)) {
        audit->depfile = plan->depfile = named;
    }
    audit->depfile_is_complete = audit->depfile && full && !partial;
    audit->plan = plan;
    plan->audit = audit;

    ct_list flags = {0};
    if (!asked && !partial) {
        audit->depfile = ct_plan_scratch(cx, plan, "headers.d");
        audit->depfile_is_complete = true;
        CT_ADD(cx, &flags, "-MD", "-MF", audit->depfile);
        ct_plan_note(cx, plan, "adds -MD: the headers read are checked afterwards");
    }
    if (!audit->depfile_is_complete && reads_standard_input(call)) {
        plan->input = ct_plan_scratch(cx, plan, "input");
    }
    return flags;
}

/* A path in a view becomes the one in the real directory. */
static const char *real_name(ct_context *cx, const void *data, const char *path) {
    const ct_audit *audit = data;
    if (*path != '/') {
        return path;
    }
    CT_EACH_HOST_DIR(dir, &audit->dirs) {
        const char *rest = dir->view.path ? ct_skip_prefix(path, dir->view.root) : NULL;
        if (rest) {
            return *dir->view.real_root ? CT_CONCAT(cx, dir->view.real_root, rest) : rest;
        }
    }
    return path;
}

/* NULL leaves a path out. Bazel refuses a host header from a directory that it was not told of, and ignores all
 * other host headers, so nothing is lost. */
static const char *name_for_caller(ct_context *cx, const void *data, const char *path) {
    const ct_audit *audit = data;
    if (ct_equal(path, audit->module_map) || (audit->added.blocks_pch && ct_equal(path, CT_PCH_BLOCKER))) {
        return NULL;
    }
    path = real_name(cx, audit, path);
    if (!audit->call.from_bazel) {
        return path;
    }
    CT_EACH_HOST_DIR(dir, &audit->dirs) {
        if (dir->undeclared && ct_path_within(path, dir->path) && !ct_is_workspace_path(cx, path)) {
            return NULL;
        }
    }
    return path;
}

static ct_list renamed(ct_context *cx, const ct_audit *audit, ct_list headers,
                       const char *(*name)(ct_context *, const void *, const char *)) {
    ct_list names = {0};
    CT_EACH(header, headers) {
        ct_list_add_optional(cx, &names, name(cx, audit, header));
    }
    return names;
}

static bool needs_rewriting(const ct_audit *audit) {
    CT_EACH_HOST_DIR(dir, &audit->dirs) {
        if (dir->view.path || (dir->undeclared && audit->call.from_bazel)) {
            return true;
        }
    }
    return audit->module_map != NULL;
}

static ct_list callers_depfiles(ct_context *cx, const ct_audit *audit) {
    const ct_call *call = &audit->call;
    bool prints_rule = ct_args_have(call->args, "-M") || ct_args_have(call->args, "-MM");
    ct_list paths = {0};
    if (audit->depfile) {
        ct_list_add_optional(cx, &paths, audit->plan->depfile);
    } else if (prints_rule && call->output) {
        if (ct_can_be_read_again(call->output)) {
            ct_list_add(cx, &paths, call->output);
        }
    } else if (ct_args_have(call->args, "-MD") || ct_args_have(call->args, "-MMD")) {
        /* With no -MF the file is named after the output, or else after each source. */
        if (call->output) {
            ct_list_add(cx, &paths, ct_path_with_suffix(cx, call->output, ".d"));
        } else {
            CT_EACH_ITEM(ct_source, source, call->sources) {
                ct_list_add(cx, &paths, ct_path_with_suffix(cx, ct_path_name(source->path), ".d"));
            }
        }
    } else {
        const char *named = depfile_of_variables(cx, audit->plan->env);
        ct_list_add_optional(cx, &paths, named && ct_can_be_read_again(named) ? named : NULL);
    }
    return paths;
}

/* `text` is the depfile's, if that was read already. */
static void rewrite_depfiles(ct_context *cx, const ct_audit *audit, const char *text) {
    ct_list paths = callers_depfiles(cx, audit);
    CT_EACH(path, paths) {
        ct_buffer read;
        if (!text && !ct_file_read(cx, path, DEPFILE_LIMIT, &read)) {
            continue;
        }
        const char *original = text ? text : read.data;
        const char *rewritten = ct_depfile_rewrite(cx, original, name_for_caller, audit);
        if (rewritten != original) {
            ct_file_put(cx, path, rewritten);
        }
    }
}

static void complete_outputs(ct_context *cx, const ct_audit *audit, ct_list headers) {
    const ct_call *call = &audit->call;
    if (call->nvcc_pass.active) {
        ct_nvcc_pass_finish(cx, call, &audit->dirs, renamed(cx, audit, headers, name_for_caller));
    }
    /* clang's depfile lists only what the host pass read. */
    if (call->on_gpu && audit->depfile && call->output) {
        const char *rule =
            ct_depfile_rule(cx, call->output, ct_list_unique(cx, renamed(cx, audit, headers, name_for_caller)));
        ct_file_write(cx, audit->depfile, rule, strlen(rule), O_APPEND, 0666);
    }
    /* parse_headers names an output that -fsyntax-only never writes. */
    if (call->output && ct_has_suffix(call->output, ".processed")) {
        ct_file_write(cx, call->output, "", 0, O_APPEND, 0666);
    }
}

/* NULL unless the compile left a rule that lists all that it read. */
static const char *read_complete_depfile(ct_context *cx, const ct_audit *audit) {
    ct_buffer text;
    if (!audit->depfile_is_complete || !ct_file_read(cx, audit->depfile, DEPFILE_LIMIT, &text)) {
        return NULL;
    }
    return strchr(text.data, ':') ? text.data : NULL;
}

void ct_audit_run(ct_context *cx, ct_audit *audit, bool succeeded) {
    ct_compile compile = {&audit->call,     &audit->added, audit->plan->entry.bin,
                          audit->plan->env, succeeded,     audit->plan->input};
    const char *rules = read_complete_depfile(cx, audit);
    ct_list headers = {0};
    if (rules) {
        headers = ct_depfile_parse(cx, rules);
    } else if (succeeded || audit->dirs.hides) {
        headers = ct_listing_headers(cx, &compile);
    }
    ct_stray_check(cx, &compile, &audit->dirs, audit->dirs.hides ? renamed(cx, audit, headers, real_name) : headers);
    if (needs_rewriting(audit)) {
        rewrite_depfiles(cx, audit, rules);
    }
    if (succeeded) {
        complete_outputs(cx, audit, headers);
    }
}
