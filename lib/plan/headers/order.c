#include "plan/headers/order.h"

#include "base/env.h"
#include "base/path.h"
#include "plan/headers/own_search.h"
#include "plan/headers/project_tree.h"

struct order {
    ct_plan *plan;
    const ct_call *call;
    ct_include_dirs dirs;
    ct_host_dir **end;
    ct_project_tree project;
    ct_map not_compilers; /* Bazel names most directories twice, by -iquote and by -isystem */
};

enum owner { THE_CALLS, THE_SITES };

static void append(struct order *order, ct_host_dir *dir) {
    dir->listed = true;
    *order->end = dir;
    order->end = &dir->next;
}

static ct_host_dir *new_dir(ct_context *cx, struct order *order, const char *inode, ct_host_dir dir) {
    ct_host_dir *made = CT_NEW(cx, ct_host_dir);
    *made = dir;
    /* Generation does not ask GPU compilers for their directories. */
    made->undeclared |= order->call->on_gpu || order->call->nvcc_pass.active;
    ct_map_set(cx, &order->dirs.by_inode, inode, made);
    return made;
}

/* As for the compiler itself, a directory's first mention gives its place, except that gcc and clang drop a -I
 * directory that is also given by -isystem, and search it in the -isystem position. */
static bool keeps_first_mention(const ct_host_dir *first, const ct_host_dir *later) {
    return first->listed && !(first->is_dash_I && !later->is_dash_I && later->source == CT_DIR_GIVEN);
}

static void add_host(ct_context *cx, struct order *order, ct_host_dir wanted) {
    const char *inode = ct_path_inode(cx, wanted.path);
    if (!inode) {
        ct_plan_note(cx, order->plan, "leaves out %s, from %s: it does not exist", wanted.path, wanted.origin);
        return;
    }
    ct_host_dir *known = ct_map_get(&order->dirs.by_inode, inode);
    if (known) {
        order->dirs.names_compilers |= !ct_dir_is_given(known);
        if (ct_dir_keeps_its_place(known)) {
            ct_plan_note(cx, order->plan, "leaves out %s, from %s: the compiler searches it anyway", wanted.path,
                         wanted.origin);
            return;
        }
        if (keeps_first_mention(known, &wanted)) {
            return;
        }
        known->moved = true;
        /* Under an overlay, clang takes two names of a directory for two directories. */
        if (!ct_dir_is_given(known)) {
            wanted.path = known->path;
        }
        wanted.source = known->source;
        wanted.undeclared |= known->undeclared;
    }
    append(order, new_dir(cx, order, inode, wanted));
    ct_plan_note(cx, order->plan, "searches %s after the workspace: from %s", wanted.path, wanted.origin);
}

static void add_workspace(ct_context *cx, struct order *order, const ct_arg *arg) {
    bool is_known = ct_map_get(&order->not_compilers, arg->value);
    const ct_host_dir *same = is_known ? NULL : ct_include_dirs_find(cx, &order->dirs, arg->value);
    if (same && ct_dir_keeps_its_place(same)) {
        ct_plan_note(cx, order->plan, "leaves out %s: it is the compiler's own %s", arg->value, same->path);
    } else {
        ct_map_add_key(cx, &order->not_compilers, arg->value);
        ct_args_add(cx, &order->dirs.workspace, *arg);
    }
}

/* A shell's $PWD may reach the workspace through a symlink. */
static bool leads_to_workspace(ct_context *cx, ct_project_tree *project, const char *path) {
    if (ct_is_workspace_path(cx, path)) {
        return true;
    }
    const char *real = ct_path_real(cx, path);
    return real && (ct_is_workspace_path(cx, real) || ct_project_tree_has(cx, project, real));
}

static void add_flag(ct_context *cx, struct order *order, const ct_arg *arg) {
    if (!arg->origin && leads_to_workspace(cx, &order->project, arg->value)) {
        add_workspace(cx, order, arg);
        return;
    }
    ct_host_dir dir = {.path = arg->value, .origin = arg->origin, .is_dash_I = ct_arg_is(arg, CT_ANGLE_DIR)};
    if (ct_arg_is(arg, CT_AFTER_DIR)) {
        dir.source = CT_DIR_GIVEN_LAST;
    }
    if (!arg->origin) {
        dir.origin = CT_CONCAT(cx, "the flag ", arg->option->name);
        dir.undeclared = true;
    }
    add_host(cx, order, dir);
}

static void add_flags(ct_context *cx, struct order *order, enum ct_meaning meaning, enum owner owner) {
    /* What goes through -Wp, or -Xclang reaches the preprocessor after the driver's own flags. */
    static const enum ct_passed_via arrival_order[] = {CT_DIRECT, CT_VIA_PREPROCESSOR, CT_VIA_CLANG};
    for (size_t i = 0; i < CT_COUNT(arrival_order); i++) {
        CT_EACH_ARG(arg, order->call->args) {
            enum owner its_owner = arg->origin ? THE_SITES : THE_CALLS;
            if (ct_arg_is(arg, meaning) && arg->passed_via == arrival_order[i] && its_owner == owner) {
                add_flag(cx, order, arg);
            }
        }
    }
}

/* The variable stays set for the site's own wrappers. Naming a directory in -isystem too moves it back. */
static void add_variable(ct_context *cx, struct order *order, const char *name) {
    bool is_dash_I = ct_equal(name, "CPATH");
    ct_list dirs = ct_env_dirs(cx, order->plan->env, name);
    ct_list at_generation = ct_env_dirs(cx, order->call->compilers->env, name);
    ct_map recorded = {0};
    CT_EACH(dir, at_generation) {
        ct_map_add_key(cx, &recorded, dir);
    }
    CT_EACH(dir, dirs) {
        bool declared = ct_map_get(&recorded, dir);
        if (!declared && leads_to_workspace(cx, &order->project, dir)) {
            add_workspace(cx, order, &(ct_arg){.option = ct_option_find(is_dash_I ? "-I" : "-isystem"), .value = dir});
        } else {
            add_host(cx, order,
                     (ct_host_dir){.path = dir, .origin = name, .is_dash_I = is_dash_I, .undeclared = !declared});
        }
    }
}

static void add_language_variables(ct_context *cx, struct order *order) {
    const ct_call *call = order->call;
    bool is_cxx = call->on_gpu || strstr(call->language, "c++");
    if (ct_has_prefix(call->language, "objective")) {
        add_variable(cx, order, is_cxx ? "OBJCPLUS_INCLUDE_PATH" : "OBJC_INCLUDE_PATH");
    }
    add_variable(cx, order, is_cxx ? "CPLUS_INCLUDE_PATH" : "C_INCLUDE_PATH");
}

/* Notes the compiler's directories by inode, and returns those inodes in its order. */
static ct_list learn_compilers_own(ct_context *cx, struct order *order) {
    static const struct {
        bool is_host_dir;
        enum ct_dir_source source;
    } kinds[CT_SEARCH_KIND_COUNT] = {
        [CT_SEARCH_FIXED] = {true, CT_DIR_FIXED},         [CT_SEARCH_FRONT] = {true, CT_DIR_FRONT},
        [CT_SEARCH_ADDED] = {true, CT_DIR_ADDED},         [CT_SEARCH_BUILTIN] = {true, CT_DIR_BUILTIN},
        [CT_SEARCH_FRAMEWORK] = {true, CT_DIR_FRAMEWORK},
    };
    bool recorded = ct_own_search_is_recorded(cx, order->plan, order->call);
    ct_search_list search = recorded ? order->call->driver->search : ct_own_search_ask(cx, order->plan, order->call);
    ct_list inodes = {0};
    CT_EACH_ITEM(ct_search_entry, entry, search) {
        if (entry->kind == CT_SEARCH_RELATIVE) {
            ct_list_add(cx, &order->dirs.relative, entry->path);
        }
        const char *inode = kinds[entry->kind].is_host_dir ? ct_path_inode(cx, entry->path) : NULL;
        if (!inode || ct_map_get(&order->dirs.by_inode, inode)) {
            continue;
        }
        new_dir(cx, order, inode,
                (ct_host_dir){.path = entry->path, .source = kinds[entry->kind].source, .undeclared = !recorded});
        ct_list_add(cx, &inodes, inode);
    }
    return inodes;
}

static void unlink_moved(ct_include_dirs *dirs) {
    for (ct_host_dir **link = &dirs->first; *link;) {
        if ((*link)->moved) {
            *link = (*link)->next;
        } else {
            link = &(*link)->next;
        }
    }
}

ct_include_dirs ct_order_include_dirs(ct_context *cx, ct_plan *plan, const ct_call *call) {
    struct order order = {.plan = plan, .call = call, .end = &order.dirs.first, .project.call = call};
    ct_list compilers_own = learn_compilers_own(cx, &order);

    add_flags(cx, &order, CT_QUOTE_DIR, THE_CALLS);
    add_flags(cx, &order, CT_QUOTE_DIR, THE_SITES);
    add_flags(cx, &order, CT_ANGLE_DIR, THE_CALLS);
    CT_EACH(dir, call->compilers->prefix_dirs) {
        add_host(cx, &order,
                 (ct_host_dir){.path = dir, .origin = ct_compilers_origin(call->compilers, CT_FIELD_PREFIXES)});
    }
    add_flags(cx, &order, CT_ANGLE_DIR, THE_SITES);
    add_variable(cx, &order, "CPATH");
    add_flags(cx, &order, CT_SYSTEM_DIR, THE_CALLS);
    add_flags(cx, &order, CT_SYSTEM_DIR, THE_SITES);
    add_language_variables(cx, &order);
    CT_EACH(inode, compilers_own) {
        ct_host_dir *dir = ct_map_get(&order.dirs.by_inode, inode);
        if (!dir->listed) {
            append(&order, dir);
        }
    }
    add_flags(cx, &order, CT_AFTER_DIR, THE_CALLS);
    add_flags(cx, &order, CT_AFTER_DIR, THE_SITES);
    unlink_moved(&order.dirs);
    return order.dirs;
}

void ct_order_frameworks(ct_context *cx, ct_call *call) {
    ct_args *args = &call->args;
    ct_project_tree project = {.call = call};
    for (size_t i = 0; i < args->count; i++) {
        ct_arg *arg = &args->items[i];
        if (!ct_arg_is(arg, CT_FRAMEWORK_DIR) || leads_to_workspace(cx, &project, arg->value)) {
            continue;
        }
        arg->text = "-iframework";
        arg->option = ct_option_find(arg->text);
        arg->separate = true;
    }
}
