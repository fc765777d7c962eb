#include "repos/round.h"

const ct_declaration *ct_round_declaration(const ct_round *round, const char *name) {
    return ct_declaration_of(&round->project->declarations, name);
}

bool ct_round_may_be_module(const ct_round *round, const char *name) {
    const ct_repo_facts *facts = round->project->facts;
    const ct_declaration *declaration = ct_round_declaration(round, name);
    if (!facts->has_modules || facts->is_guess) {
        return facts->has_modules && declaration && declaration->is_module;
    }
    return !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789._-")] && !strchr("._-", name[strlen(name) - 1]) &&
           !ct_list_has(facts->foreign_modules, name);
}

void ct_round_serve(ct_round *round, ct_repository repository, ct_tree tree, bool as_module) {
    ct_context *cx = round->cx;
    ct_overrides *served = &round->plan.served;
    const char *name = repository.name, *path = ct_overrides_add_tree(cx, served, round->package_dir, tree);
    const char *canonical = ct_project_extension_repository(round->project, name);
    if (round->project->facts->has_workspace) {
        ct_list_add(cx, &served->flags, CT_CONCAT(cx, "--override_repository=", name, "=", path));
    }
    if (canonical) {
        ct_list_add(cx, &served->flags, CT_CONCAT(cx, "--override_repository=", canonical, "=", path));
    }
    if (as_module && ct_round_may_be_module(round, name)) {
        ct_list_add(cx, &served->flags, CT_CONCAT(cx, "--override_module=", name, "=", path));
        round->overrides_module = true;
    }
    ct_list_add(cx, &served->names, name);
    CT_PUSH(cx, &round->plan.repositories, repository);
}

ct_tree ct_round_linked_files(const ct_round *round, const ct_declaration *declaration, ct_linked_files links,
                              const char *suffix) {
    ct_context *cx = round->cx;
    ct_tree tree = {0};
    CT_EACH_ITEM(ct_linked_file, link, links) {
        ct_label place;
        if (!ct_has_suffix(link->path, suffix)) {
            continue;
        }
        if (!ct_label_parse(cx, CT_CONCAT(cx, "//:", link->path), &place)) {
            ct_fail(cx, CT_BAD_INPUT,
                    "@%s links %s to %s\n  that is no plain path in the repository\n  correct the project",
                    declaration->name, link->label, link->path);
        }
        ct_tree_add(cx, &tree, link->path, CT_SYMLINK, ct_project_file(cx, round->project, declaration, link->label));
    }
    return tree;
}
