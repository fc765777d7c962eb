/* Keeps a program's stack from becoming executable by accident.
 *
 * GNU ld and gold take an object with no .note.GNU-stack section to need an executable stack. nasm, objcopy and
 * `ld -b binary` write such objects, and glibc 2.41 refuses to dlopen the result. lld, which stock Bazel prefers,
 * ignores them. A blanket -z noexecstack would crash gcc's nested functions, whose objects do ask for such a stack. */
#ifndef CT_PLAN_LINK_STACK_H
#define CT_PLAN_LINK_STACK_H

#include "plan/call.h"
#include "plan/plan.h"

/* The flags for a link that has such an object, and none that asks. They go first, so that any other wins. */
ct_list ct_stack_flags(ct_context *cx, ct_plan *plan, const ct_call *call);

#endif
