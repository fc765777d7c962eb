#include "plan/link/stack.h"

#include "cc/stack_note.h"
#include "plan/link/objects.h"

static bool is_object_or_archive(const char *path) {
    const char *suffix = strrchr(path, '.');
    return ct_equal(suffix, ".o") || ct_equal(suffix, ".a") || ct_equal(suffix, ".lo");
}

/* Bazel's own objects all have the note, since the Starlark asks the assembler for it. */
static unsigned notes_of(const char *path, bool reads_all) {
    return is_object_or_archive(path) && (reads_all || !strstr(path, CT_BAZELS_OBJECTS))
               ? ct_stack_notes_read(path, reads_all)
               : 0;
}

/* Every archive that `-lNAME` may stand for in the -L folders. */
static unsigned notes_of_library(ct_context *cx, const ct_call *call, const char *name) {
    const char *file = *name == ':' ? name + 1 : CT_CONCAT(cx, "lib", name, ".a");
    unsigned notes = 0;
    CT_EACH_ARG(arg, call->args) {
        notes |= ct_arg_is(arg, CT_LIBRARY_DIR) ? notes_of(CT_CONCAT(cx, arg->value, "/", file), true) : 0;
    }
    return notes;
}

static unsigned notes_of_inputs(ct_context *cx, const ct_plan *plan, const ct_call *call, bool reads_all) {
    unsigned notes = 0;
    ct_list set_aside = plan->set_aside_prebuilt;
    if (reads_all && plan->set_aside.length) {
        set_aside = ct_list_split(cx, ct_copy(cx, plan->set_aside.data, plan->set_aside.length), "\n");
    }
    CT_EACH(path, set_aside) {
        notes |= notes_of(path, reads_all);
    }
    CT_EACH_ARG(arg, call->args) {
        notes |= ct_arg_is(arg, CT_INPUT) ? notes_of(arg->value, reads_all) : 0;
        notes |= reads_all && ct_arg_is(arg, CT_LIBRARY) ? notes_of_library(cx, call, arg->value) : 0;
    }
    return notes;
}

ct_list ct_stack_flags(ct_context *cx, ct_plan *plan, const ct_call *call) {
    ct_list flags = {0};
    if (call->links && call->from_bazel && notes_of_inputs(cx, plan, call, false) == CT_STACK_UNSAID &&
        notes_of_inputs(cx, plan, call, true) == CT_STACK_UNSAID) {
        ct_list_add(cx, &flags, "-Wl,-z,noexecstack");
        ct_plan_note(cx, plan, "adds -Wl,-z,noexecstack: an object does not say whether it runs code on the stack");
    }
    return flags;
}
