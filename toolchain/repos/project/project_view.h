/* All that is known of a project's repositories: from its text, and from Bazel's answers so far. */
#ifndef CT_REPOS_PROJECT_PROJECT_VIEW_H
#define CT_REPOS_PROJECT_PROJECT_VIEW_H

#include "repos/project/declaration.h"
#include "repos/project/facts.h"
#include "repos/project/references.h"
#include "starlark/root_files.h"

typedef struct {
    ct_inputs *inputs;
    const char *root;
    ct_list sources; /* NAME=FOLDER */
    ct_root_files root_files;
    ct_reference_index mentions;

    const ct_repo_facts *facts;
    const char *scanned_rules; /* those of the answers that are among the mentions */
    ct_declarations declarations;
} ct_project_view;

ct_project_view ct_project_view_read(ct_context *cx, ct_inputs *inputs, const char *root, ct_list sources);
/* Takes in Bazel's latest facts, and reads the folders that they lead to. */
void ct_project_view_update(ct_context *cx, ct_project_view *project, const ct_repo_facts *facts);
/* The folders of the repositories that the project, or a flag of the user's, takes from this disk. */
ct_list ct_project_local_dirs(ct_context *cx, ct_project_view project, const ct_repo_facts *facts);

/* A module's own name for the one that the project gives it; any other name as it is. */
const char *ct_project_true_name(const ct_project_view *project, const char *name);
/* The repositories that the project declares, sees or mentions, and then those that could not be had. */
ct_list ct_project_names(ct_context *cx, const ct_project_view *project);
bool ct_project_is_overridden(ct_context *cx, const ct_project_view *project, const char *name);
/* The canonical name of one that a module extension makes, or NULL. */
const char *ct_project_extension_repository(const ct_project_view *project, const char *name);
/* The path of a file that a declaration names. Fails if there is none. */
const char *ct_project_file(ct_context *cx, const ct_project_view *project, const ct_declaration *declaration,
                            const char *label);

#endif
