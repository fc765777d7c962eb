/* The public functions: each object owns a context, and failures become return values. */
#include <stdlib.h>

#include "base/path.h"
#include "crosstie.h"
#include "model/names.h"
#include "model/toolchain_file.h"
#include "plan/dispatch.h"

/* Callers get a pointer to the first member, which is also one to the whole. */
struct owned_toolchain {
    ct_toolchain toolchain;
    ct_context cx;
    const char *package;
};

struct owned_plan {
    ct_plan plan;
    ct_context cx;
    const struct owned_toolchain *toolchain;
    const char *tool, *const *args, *const *env;
};

/* Runs `work` on the object that owns `cx`. Returns the object, or frees it and returns NULL. */
static void *construct(void *object, ct_context *cx, void (*work)(ct_context *, void *), char **error) {
    if (ct_try(cx, work, object) == CT_OK) {
        return object;
    }
    if (error) {
        *error = strdup(cx->error);
    }
    ct_context_destroy(cx);
    free(object);
    return NULL;
}

static void require(ct_context *cx, const void *argument, const char *name) {
    if (!argument) {
        ct_fail(cx, CT_BAD_INPUT, "the argument `%s` is NULL\n  this function needs it\n  see crosstie.h", name);
    }
}

static void load(ct_context *cx, void *data) {
    struct owned_toolchain *owned = data;
    require(cx, owned->package, "path");
    const char *path = CT_CONCAT(cx, ct_path_join(cx, ct_path_current(cx), owned->package));
    if (ct_path_is_dir(path)) {
        path = ct_path_join(cx, path, CT_TOOLCHAIN_FILE);
    }
    owned->package = ct_path_parent(cx, path);
    owned->toolchain = *ct_toolchain_read(cx, path);
}

ct_toolchain *ct_toolchain_load(const char *path, char **error) {
    struct owned_toolchain *owned = calloc(1, sizeof *owned);
    if (error) {
        *error = NULL;
    }
    if (!owned) {
        return NULL;
    }
    owned->package = path;
    return construct(owned, &owned->cx, load, error);
}

void ct_toolchain_free(ct_toolchain *toolchain) {
    if (toolchain) {
        ct_context_destroy(&((struct owned_toolchain *)toolchain)->cx);
    }
    free(toolchain);
}

static ct_list copy_all(ct_context *cx, const char *const *items) {
    ct_list list = {0};
    for (; items && *items; items++) {
        ct_list_add(cx, &list, CT_CONCAT(cx, *items));
    }
    return list;
}

static void create(ct_context *cx, void *data) {
    struct owned_plan *owned = data;
    require(cx, owned->toolchain, "toolchain");
    require(cx, owned->tool, "tool");
    const ct_toolchain *toolchain = &owned->toolchain->toolchain;
    if (!ct_entry_is_public(owned->tool)) {
        ct_fail(cx, CT_BAD_INPUT,
                "%s is no tool of a toolchain\n  they are cc, c++, exec/cc, exec/c++ and python3\n  name one of those",
                owned->tool);
    }
    ct_entry entry = {.name = CT_CONCAT(cx, ct_path_name(owned->tool)),
                      .compilers = ct_has_prefix(owned->tool, "exec/") ? &toolchain->exec : &toolchain->target,
                      .python = &toolchain->python};
    /* The plan itself reports a toolchain that lacks the component. */
    const char *id = ct_equal(owned->tool, "python3") ? entry.python->id : entry.compilers->id;
    const char *package = owned->toolchain->package;
    entry.bin = id ? CT_CONCAT(cx, package, "/", id, "/bin") : package;
    entry.called_as = ct_path_join(cx, entry.bin, entry.name);
    owned->plan = (ct_plan){.entry = entry, .explains = true};
    ct_plan_make(cx, &owned->plan, copy_all(cx, owned->args), copy_all(cx, owned->env));
}

ct_plan *ct_plan_create(const ct_toolchain *toolchain, const char *tool, const char *const *args,
                        const char *const *env, char **error) {
    struct owned_plan *owned = calloc(1, sizeof *owned);
    if (error) {
        *error = NULL;
    }
    if (!owned) {
        return NULL;
    }
    *owned = (struct owned_plan){
        .toolchain = (const struct owned_toolchain *)toolchain, .tool = tool, .args = args, .env = env};
    return construct(owned, &owned->cx, create, error);
}

void ct_plan_free(ct_plan *plan) {
    if (plan) {
        ct_context_destroy(&((struct owned_plan *)plan)->cx);
    }
    free(plan);
}

static const char *const *items(ct_list list) {
    static const char *const none[] = {NULL};
    return list.items ? list.items : none;
}

const char *const *ct_plan_command(const ct_plan *plan) { return items(plan ? plan->command : (ct_list){0}); }
const char *const *ct_plan_environment(const ct_plan *plan) { return items(plan ? plan->env : (ct_list){0}); }
const char *const *ct_plan_reasons(const ct_plan *plan) { return items(plan ? plan->reasons : (ct_list){0}); }
