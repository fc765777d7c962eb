#include "plan/link/stack.h"

#include "cc/stack_note.h"

#define OBJECTS_DIR "/_objs/"

static bool is_object_or_archive(const char *path) {
    const char *suffix = strrchr(path, '.');
    return ct_equal(suffix, ".o") || ct_equal(suffix, ".a") || ct_equal(suffix, ".lo");
}

/* Bazel's own objects all have the note, since the Starlark asks the assembler for it. */
static unsigned notes_of(const char *path, bool reads_all) {
    return is_object_or_archive(path) && (reads_all || !strstr(path, OBJECTS_DIR)) ? ct_stack_notes_read(path) : 0;
}

/* One line for each file. There are thousands, and most start as the one before did. */
static unsigned notes_of_lines(ct_context *cx, ct_buffer lines, bool reads_all) {
    unsigned notes = 0;
    const char *known = NULL, *stop = lines.data + lines.length;
    size_t known_length = 0;
    for (const char *line = lines.data, *end; line < stop; line = end + 1) {
        end = memchr(line, '\n', (size_t)(stop - line));
        if (*line == '-' || (known && (size_t)(end - line) > known_length && !memcmp(line, known, known_length))) {
            continue;
        }
        const char *path = ct_copy(cx, line, (size_t)(end - line)), *dir = strstr(path, OBJECTS_DIR);
        if (dir && !reads_all) {
            known = line;
            known_length = (size_t)(dir - path) + strlen(OBJECTS_DIR);
        }
        notes |= notes_of(path, reads_all);
    }
    return notes;
}

static unsigned notes_of_inputs(ct_context *cx, const ct_plan *plan, const ct_call *call, bool reads_all) {
    unsigned notes = plan->set_aside.length ? notes_of_lines(cx, plan->set_aside, reads_all) : 0;
    CT_EACH_ARG(arg, call->args) {
        notes |= ct_arg_is(arg, CT_INPUT) ? notes_of(arg->value, reads_all) : 0;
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
