#include "repos/project/facts.h"

#include "base/path.h"
#include "inputs/state_file.h"

#define FACTS_FILE ".repositories"

static void add_text(ct_context *cx, ct_state *state, const char *name, const char *text) {
    ct_state_add_named(cx, state, name, text ? CT_LIST(text) : (ct_list){0});
}

void ct_repo_facts_save(ct_context *cx, const char *package_dir, const char *id, const ct_repo_facts *facts) {
    ct_state state = {0};
    add_text(cx, &state, "id", id);
    add_text(cx, &state, "has_modules", facts->has_modules ? "yes" : NULL);
    add_text(cx, &state, "has_workspace", facts->has_workspace ? "yes" : NULL);
    add_text(cx, &state, "install_base", facts->install_base);
    add_text(cx, &state, "output_base", facts->output_base);
    add_text(cx, &state, "workspace_rules", facts->workspace_rules);
    ct_state_add_named(cx, &state, "overridden", facts->overridden);
    ct_state_add_named(cx, &state, "unavailable", facts->unavailable);
    ct_state_add_named(cx, &state, "foreign_modules", facts->foreign_modules);
    ct_state_add_named(cx, &state, "canonical_names", facts->canonical_names);
    ct_state_save(cx, ct_path_join(cx, package_dir, FACTS_FILE), state);
}

const char *ct_repo_facts_load(ct_context *cx, const char *package_dir, ct_repo_facts *facts) {
    ct_state state = ct_state_load(cx, ct_path_join(cx, package_dir, FACTS_FILE));
    *facts = (ct_repo_facts){
        .has_modules = ct_state_find(cx, state, "has_modules").count,
        .has_workspace = ct_state_find(cx, state, "has_workspace").count,
        .install_base = ct_list_first(ct_state_find(cx, state, "install_base")),
        .output_base = ct_list_first(ct_state_find(cx, state, "output_base")),
        .workspace_rules = ct_list_first(ct_state_find(cx, state, "workspace_rules")),
        .overridden = ct_state_find(cx, state, "overridden"),
        .unavailable = ct_state_find(cx, state, "unavailable"),
        .foreign_modules = ct_state_find(cx, state, "foreign_modules"),
        .canonical_names = ct_state_find(cx, state, "canonical_names"),
    };
    bool is_installed = facts->install_base && ct_path_is_dir(facts->install_base);
    return is_installed ? ct_list_first(ct_state_find(cx, state, "id")) : NULL;
}

bool ct_repo_facts_learn(ct_context *cx, ct_list *known, ct_list names) {
    size_t count = known->count;
    ct_list all = ct_list_copy(cx, *known);
    ct_list_extend(cx, &all, names);
    *known = ct_list_unique(cx, all);
    return known->count > count;
}
