#include "watch/python_roots.h"

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "inputs/invocation.h"
#include "model/login.h"
#include "model/names.h"

/* Python adds the directories that a .pth file lists once they exist. */
static void watch_pth_file(ct_context *cx, ct_inputs *inputs, const char *dir, const char *name) {
    ct_buffer text;
    if (!ct_inputs_is_file(cx, inputs, ct_path_join(cx, dir, name)) ||
        !ct_inputs_read(cx, inputs, ct_path_join(cx, dir, name), CT_MIB, &text)) {
        return;
    }
    ct_list lines = ct_list_split(cx, text.data, "\r\n");
    CT_EACH(line, lines) {
        if (*line != '#' && !ct_has_prefix(line, "import ")) {
            ct_inputs_exists(cx, inputs, ct_path_join(cx, dir, ct_trim(cx, line)));
        }
    }
}

/* All that sys.path comes from, beside the variables. */
static void watch_sys_path(ct_context *cx, ct_inputs *inputs, const char *interpreter, ct_list sys_path) {
    const char *bin = ct_path_parent(cx, interpreter);
    ct_inputs_watch(cx, inputs, ct_path_join(cx, bin, "pyvenv.cfg"));
    ct_inputs_watch(cx, inputs, ct_path_join(cx, ct_path_parent(cx, bin), "pyvenv.cfg"));
    CT_EACH(dir, sys_path) {
        ct_list names = ct_has_suffix(dir, "-packages") ? ct_inputs_list(cx, inputs, dir) : (ct_list){0};
        CT_EACH(name, names) {
            if (ct_has_suffix(name, ".pth")) {
                watch_pth_file(cx, inputs, dir, name);
            }
        }
    }
}

/* An entry of sys.path may be a directory inside a zip file. */
static const char *on_disk(ct_context *cx, ct_inputs *inputs, const char *entry) {
    const char *path = entry;
    while (!ct_inputs_exists(cx, inputs, path) && !ct_equal(path, "/")) {
        path = ct_path_parent(cx, path);
    }
    return ct_inputs_is_file(cx, inputs, path) ? path : entry;
}

static ct_process *ask_for_places(ct_context *cx, const ct_prober *prober, const char *interpreter, ct_list env) {
    const char *question = ct_installed_text(cx, prober->inputs, prober->home, CT_STARLARK_PATH "/python_places.py");
    ct_process *process = CT_NEW(cx, ct_process);
    *process = (ct_process){ct_list_copy(cx, CT_LIST(interpreter, "-B", "-c", question)),
                            ct_env_merge(cx, ct_login_variables(cx, prober->settings->env), env), CT_CAPTURE_APART,
                            .time_limit = CT_PROBE_TIME_LIMIT};
    ct_process_start(cx, process);
    return process;
}

/* python_places.py describes the answer. A Python that gives none cannot run an action either. */
static void add_places(ct_context *cx, ct_roots_builder *builder, ct_process *asked, ct_list sys_path) {
    ct_process_finish(cx, asked);
    ct_list lines = ct_list_split(cx, asked->output, "\n");
    sys_path = ct_list_copy(cx, sys_path);
    CT_EACH(line, lines) {
        const char *path;
        if ((path = ct_skip_prefix(line, "crosstie-path="))) {
            ct_list_add(cx, &sys_path, path);
        } else if ((path = ct_skip_prefix(line, "crosstie-later="))) {
            ct_inputs_exists(cx, builder->inputs, path);
        } else if ((path = ct_skip_prefix(line, "crosstie-hook="))) {
            ct_roots_add(cx, builder, CT_MODULE_TREE, path);
        } else if ((path = ct_skip_prefix(line, "crosstie-checkout="))) {
            CT_PUSH(cx, &builder->roots, (ct_root){CT_MODULE_TREE, path, .among_sources = true});
        }
    }
    sys_path = ct_list_unique(cx, sys_path);
    watch_sys_path(cx, builder->inputs, asked->command.items[0], sys_path);
    CT_EACH(entry, sys_path) {
        ct_roots_add(cx, builder, CT_MODULE_TREE, on_disk(cx, builder->inputs, entry));
    }
}

ct_roots ct_python_roots(ct_context *cx, const ct_prober *prober, const ct_found_pythons *pythons) {
    ct_roots_builder builder = {.inputs = prober->inputs, .workspace_root = prober->workspace_root};
    CT_EACH_ITEM(ct_found_python, found, *pythons) {
        add_places(cx, &builder, ask_for_places(cx, prober, found->python.interpreter, found->python.env),
                   found->sys_path);
        ct_roots_add(cx, &builder, CT_SINGLE_FILE, found->python.interpreter);
        if (found->library_dir) {
            ct_roots_add(cx, &builder, CT_LIBRARY_DIR_ROOT, found->library_dir);
        }
    }
    return builder.roots;
}

/* The Python that a script's first line names by its path, as those of pip and pipx do. Otherwise NULL. */
static const char *python_of_script(ct_context *cx, const char *path) {
    ct_buffer text;
    if (!ct_file_has_prefix(path, "#!/") || !ct_file_read(cx, path, CT_MIB / 64, &text)) {
        return NULL;
    }
    const char *program = ct_copy(cx, text.data + 2, strcspn(text.data + 2, " \t\r\n"));
    return ct_has_prefix(ct_path_name(program), "python") ? program : NULL;
}

/* A text that all names of one Python share. A virtual environment's is a symlink that differs only by its folder. */
static const char *identity(ct_context *cx, const char *interpreter) {
    const char *dir = ct_path_inode(cx, ct_path_parent(cx, interpreter)), *file = ct_path_inode(cx, interpreter);
    return dir && file ? CT_CONCAT(cx, dir, " ", file) : "";
}

ct_roots ct_program_roots(ct_context *cx, const ct_prober *prober, const ct_found_pythons *pythons) {
    ct_roots_builder builder = {.inputs = prober->inputs, .workspace_root = prober->workspace_root};
    ct_list dirs = ct_lookup_filled_dirs(cx, prober->lookup), interpreters = {0};
    ct_list_add_optional(cx, &interpreters, ct_prober_which(cx, prober, "python3"));
    ct_list_add_optional(cx, &interpreters, ct_prober_which(cx, prober, "python"));
    ct_map seen = {0};
    CT_EACH(dir, dirs) {
        if (ct_is_bazels_output(cx, dir) || !ct_map_add_key(cx, &seen, identity(cx, dir))) {
            continue;
        }
        ct_roots_add(cx, &builder, CT_PROGRAM_DIR, dir);
        ct_list names = ct_inputs_list(cx, prober->inputs, dir);
        CT_EACH(name, names) {
            ct_list_add_optional(cx, &interpreters, python_of_script(cx, ct_path_join(cx, dir, name)));
        }
    }
    ct_map_add_key(cx, &seen, "");
    if (pythons->count) {
        ct_map_add_key(cx, &seen, identity(cx, pythons->items[0].python.interpreter));
    }
    interpreters = ct_list_unique(cx, interpreters);
    CT_EACH(interpreter, interpreters) {
        if (ct_map_add_key(cx, &seen, identity(cx, interpreter))) {
            add_places(cx, &builder, ask_for_places(cx, prober, interpreter, prober->settings->env), (ct_list){0});
        }
    }
    return builder.roots;
}
