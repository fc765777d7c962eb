#include "repos/project/project_view.h"

#include "base/env.h"
#include "base/path.h"

/* `bazel query` does not show a repo_mapping. */
static void add_mapped_names(ct_context *cx, ct_reference_index *mentions, const char *text) {
    ct_starlark_calls calls = ct_starlark_read(cx, text, (ct_list){0}).calls;
    CT_EACH_ITEM(ct_starlark_call, call, calls) {
        ct_list pairs = ct_call_texts(call, "repo_mapping");
        for (size_t i = 0; i + 1 < pairs.count; i += 2) {
            const char *used = pairs.items[i], *meant = pairs.items[i + 1];
            ct_reference_index_add_alias(cx, mentions, meant + strspn(meant, "@"), used + strspn(used, "@"));
        }
    }
}

ct_project_view ct_project_view_read(ct_context *cx, ct_inputs *inputs, const char *root, ct_list sources) {
    ct_project_view project = {inputs, root, sources, .root_files = ct_root_files_read(cx, inputs, root)};
    ct_reference_index_add_dir(cx, &project.mentions, inputs, root);
    CT_EACH(text, project.root_files.texts) {
        add_mapped_names(cx, &project.mentions, text);
    }
    CT_EACH(source, sources) {
        ct_reference_index_add_dir(cx, &project.mentions, inputs, ct_pair_value(source));
    }
    return project;
}

/* With a BUILD file of the project's, the folder may be a whole prefix, or empty on purpose. NULL for those. */
static const char *own_folder(ct_context *cx, const ct_project_view *project, const ct_declaration *declaration) {
    bool has_one = declaration->local_path && !declaration->is_bazels_own && !declaration->links.count &&
                   !declaration->build_file_content;
    return has_one ? ct_path_anchor(cx, project->root, declaration->local_path) : NULL;
}

/* A source archive leaves each git submodule empty. */
static void mark_empty_folders(ct_context *cx, const ct_project_view *project, ct_declarations *all) {
    CT_EACH(name, all->names) {
        ct_declaration *declaration = ct_map_get(&all->by_name, name);
        const char *dir = own_folder(cx, project, declaration);
        if (dir && !ct_inputs_list(cx, project->inputs, dir).count) {
            declaration->downloads = true;
            declaration->local_path = NULL;
        }
    }
}

static ct_declarations read_declarations(ct_context *cx, const ct_project_view *project) {
    const ct_repo_facts *facts = project->facts;
    ct_declarations all = {0};
    if (facts->has_modules) {
        ct_declarations_add_modules(cx, &all, project->root_files.module_text);
    }
    if (facts->workspace_rules) {
        ct_declarations_add_query(cx, &all, facts->workspace_rules);
    }
    /* Until WORKSPACE can be read, the text spares asking about each download in turn. What a module extension
     * declares, only the text shows. */
    bool reads_downloads = !facts->workspace_rules || facts->has_modules;
    CT_EACH(text, project->root_files.texts) {
        ct_declarations_add_text(cx, &all, text, reads_downloads);
    }
    mark_empty_folders(cx, project, &all);
    return all;
}

static ct_list local_dirs(ct_context *cx, const ct_project_view *project) {
    ct_list dirs = {0};
    CT_EACH(entry, project->facts->overridden) {
        const char *dir = ct_replace(cx, ct_pair_value(entry), "%workspace%", project->root);
        ct_list_add(cx, &dirs, ct_path_join(cx, project->root, dir));
    }
    CT_EACH(name, project->declarations.names) {
        ct_list_add_optional(cx, &dirs, own_folder(cx, project, ct_declaration_of(&project->declarations, name)));
    }
    return ct_list_unique(cx, dirs);
}

ct_list ct_project_local_dirs(ct_context *cx, ct_project_view project, const ct_repo_facts *facts) {
    project.facts = facts;
    project.declarations = read_declarations(cx, &project);
    return local_dirs(cx, &project);
}

void ct_project_view_update(ct_context *cx, ct_project_view *project, const ct_repo_facts *facts) {
    bool is_read = project->facts && project->facts->has_modules == facts->has_modules &&
                   ct_equal(facts->workspace_rules, project->scanned_rules);
    project->facts = facts;
    if (!is_read) {
        project->declarations = read_declarations(cx, project);
    }
    if (facts->install_base) {
        ct_inputs unwatched = {0}; /* it is named by a digest of what it holds */
        ct_reference_index_add_dir(cx, &project->mentions, &unwatched, facts->install_base);
    }
    /* Bazel's own rules carry their BUILD files as strings. */
    if (facts->workspace_rules && !is_read) {
        project->scanned_rules = facts->workspace_rules;
        ct_reference_index_add_inner_texts(cx, &project->mentions, facts->workspace_rules);
    }
    ct_list dirs = local_dirs(cx, project);
    CT_EACH(dir, dirs) {
        ct_reference_index_add_dir(cx, &project->mentions, project->inputs, dir);
    }
}

const char *ct_project_true_name(const ct_project_view *project, const char *name) {
    const ct_declaration *declaration = ct_declaration_of(&project->declarations, name);
    return declaration ? declaration->name : name;
}

ct_list ct_project_names(ct_context *cx, const ct_project_view *project) {
    ct_list all = ct_list_copy(cx, project->declarations.names), names = {0};
    CT_EACH(entry, project->facts->canonical_names) {
        ct_list_add(cx, &all, ct_pair_name(cx, entry));
    }
    ct_list_extend(cx, &all, project->mentions.names);
    ct_list_extend(cx, &all, project->facts->unavailable);
    CT_EACH(name, all) {
        bool is_plain = ((*name >= 'a' && *name <= 'z') || (*name >= 'A' && *name <= 'Z')) && !strpbrk(name, "+~/");
        if (is_plain && !ct_equal(name, "bazel_tools") && !ct_list_has(project->declarations.own_names, name)) {
            ct_list_add(cx, &names, ct_project_true_name(project, name));
        }
    }
    return ct_list_sorted_set(cx, names);
}

bool ct_project_is_overridden(ct_context *cx, const ct_project_view *project, const char *name) {
    CT_EACH(entry, project->facts->overridden) {
        if (ct_equal(ct_canonical_plain_name(cx, ct_pair_name(cx, entry)), name)) {
            return true;
        }
    }
    return false;
}

const char *ct_project_extension_repository(const ct_project_view *project, const char *name) {
    const char *canonical = ct_env_get(project->facts->canonical_names, name);
    return canonical && ct_canonical_is_of_extension(canonical) ? canonical : NULL;
}

/* NULL if its files are nowhere that we know. */
static const char *repository_dir(ct_context *cx, const ct_project_view *project, const char *name) {
    if (!name || !*name || ct_list_has(project->declarations.own_names, name)) {
        return project->root;
    }
    const char *dir = ct_env_get(project->sources, name);
    const ct_declaration *declaration = ct_declaration_of(&project->declarations, name);
    if (!dir && declaration && declaration->local_path) {
        dir = ct_path_anchor(cx, project->root, declaration->local_path);
    }
    if (!dir && project->facts->output_base) {
        dir = CT_CONCAT(cx, project->facts->output_base, "/external/", name);
    }
    return dir;
}

const char *ct_project_file(ct_context *cx, const ct_project_view *project, const ct_declaration *declaration,
                            const char *label) {
    ct_label parsed;
    const char *dir = ct_label_parse(cx, label, &parsed) ? repository_dir(cx, project, parsed.repository) : NULL;
    parsed.package = parsed.package ? parsed.package : "";
    const char *path = dir ? ct_path_join(cx, dir, ct_label_path(cx, parsed)) : NULL;
    if (!path || !ct_inputs_exists(cx, project->inputs, path)) {
        ct_fail(cx, CT_BAD_INPUT,
                "cannot find %s, which the project declares for @%s\n  there is no %s\n"
                "  if it is in another repository, put that under repositories.sources too",
                label, declaration->name, path ? path : "folder that is known to hold it");
    }
    return path;
}
