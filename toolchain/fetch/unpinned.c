#include "fetch/unpinned.h"

#include "base/file.h"
#include "base/path.h"
#include "bundle/lockfile.h"
#include "starlark/calls.h"
#include "starlark/file_search.h"
#include "starlark/root_files.h"

static const char *dir_of(ct_context *cx, const ct_harvest *harvest, const char *repository) {
    return repository && *repository ? ct_bazel_repository_dir(cx, harvest->output_base, repository)
                                     : harvest->project->root;
}

/* The names in getenv("NAME") and in an extension's `environ`. */
static void add_variables_named_in(ct_context *cx, const char *dir, ct_list *variables) {
    ct_list paths = ct_starlark_files(cx, &(ct_inputs){0}, dir);
    CT_EACH(path, paths) {
        const char *text = ct_has_suffix(path, ".bzl") ? ct_starlark_file_text(cx, &(ct_inputs){0}, path) : NULL;
        for (const char *at = text; at && (at = strstr(at, "getenv(")); at++) {
            ct_starlark_calls calls = ct_starlark_read(cx, ct_copy(cx, at, strcspn(at, ")")), (ct_list){0}).calls;
            CT_EACH_ITEM(ct_argument, argument, calls.items[0]) {
                if (argument->kind == CT_STRING) {
                    ct_list_add(cx, variables, argument->texts.items[0]);
                    break;
                }
            }
        }
        ct_starlark_calls calls = ct_starlark_read(cx, text ? text : "", CT_LIST("module_extension")).calls;
        CT_EACH_ITEM(ct_starlark_call, call, calls) {
            ct_list_extend(cx, variables, ct_call_texts(call, "environ"));
        }
    }
}

void ct_unpinned_add_inputs(ct_context *cx, ct_harvest *harvest) {
    ct_rule_inputs *inputs = &harvest->extension_inputs;
    /* Newer Bazels keep a second lockfile, of the reproducible extensions. */
    const char *hidden =
        ct_starlark_file_text(cx, &(ct_inputs){0}, ct_path_join(cx, harvest->output_base, CT_LOCKFILE));
    ct_rule_inputs_extend(cx, inputs, ct_lockfile_parse(cx, hidden ? hidden : "").inputs);
    ct_map seen = {0};
    CT_EACH_ITEM(ct_rule_event, event, harvest->events) {
        bool may_get_snapshot = event->is_repository && !event->hash && ct_canonical_is_of_extension(event->owner) &&
                                !strstr(event->owner, "local_config_");
        const char *maker = ct_copy(cx, event->owner, strcspn(event->owner, "~+") + 1);
        if (!hidden && may_get_snapshot && ct_map_add_key(cx, &seen, maker)) {
            add_variables_named_in(cx, dir_of(cx, harvest, *maker == '+' || *maker == '_' ? NULL : maker),
                                   &inputs->variables);
        }
    }
}

/* Bazel writes "module extension NAME in LABEL", or "module extension LABEL%NAME". */
static bool file_of_extension(ct_context *cx, const char *owner, ct_label *file) {
    const char *last_word = strrchr(owner, ' ');
    return last_word && ct_label_parse(cx, ct_copy(cx, last_word + 1, strcspn(last_word + 1, "%")), file) &&
           file->package;
}

/* A path that leads from the workspace to `dir`. */
static const char *from_workspace(ct_context *cx, const char *root, const char *dir) {
    const char *up = "";
    for (root = ct_path_real(cx, root); !ct_path_within(dir, root); root = ct_path_parent(cx, root)) {
        up = CT_CONCAT(cx, up, "../");
    }
    return CT_CONCAT(cx, up, ct_path_within(dir, root));
}

static void add_extension(ct_context *cx, ct_harvest *harvest, ct_label file) {
    const char *repository = file.repository && *file.repository ? file.repository : NULL,
               *dir = dir_of(cx, harvest, repository);
    ct_bundle_extension extension = {repository ? ct_replace(cx, repository, ".", "_") : "main",
                                     .repository = repository};
    if (repository && ct_path_link(cx, dir)) {
        extension.folder = from_workspace(cx, harvest->project->root, ct_path_real(cx, dir));
    } else if (repository) {
        ct_harvest_snapshot(cx, harvest, repository, false);
    }
    ct_root_files loaded = ct_files_loaded_by(cx, &(ct_inputs){0}, dir, file);
    for (size_t i = 0; i < loaded.paths.count; i++) {
        ct_list_add_optional(
            cx, &extension.files,
            strstr(loaded.texts.items[i], "module_extension") ? ct_path_within(loaded.paths.items[i], dir) : NULL);
    }
    ct_bundle_manifest *manifest = &harvest->store->manifest;
    for (size_t i = 0; i < manifest->extensions.count; i++) {
        if (ct_equal(manifest->extensions.items[i].name, extension.name)) {
            ct_list_extend(cx, &manifest->extensions.items[i].files, extension.files);
            return;
        }
    }
    CT_PUSH(cx, &manifest->extensions, extension);
}

ct_list ct_unpinned_add_extensions(ct_context *cx, ct_harvest *harvest) {
    ct_list urls = {0};
    ct_map seen = {0};
    CT_EACH_ITEM(ct_rule_event, event, harvest->events) {
        ct_label file;
        if (event->is_repository || !event->urls.count || event->hash || !file_of_extension(cx, event->owner, &file)) {
            continue;
        }
        /* Java logs file:///a as file:/a. */
        CT_EACH(url, event->urls) {
            ct_list_add(cx, &urls,
                        ct_has_prefix(url, "file:/") && url[6] != '/' ? CT_CONCAT(cx, "file://", url + strlen("file:"))
                                                                      : url);
        }
        if (ct_map_add_key(cx, &seen, event->owner)) {
            add_extension(cx, harvest, file);
        }
    }
    return ct_list_unique(cx, urls);
}
