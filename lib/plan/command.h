/* Spelling a planned call as a command. */
#ifndef CT_PLAN_COMMAND_H
#define CT_PLAN_COMMAND_H

#include "plan/call.h"
#include "plan/plan.h"

/* The driver and what has to come right after it. `bin` is the wrapper's own directory. */
ct_list ct_command_start(ct_context *cx, const ct_call *call, const ct_added_flags *added, const char *bin);
/* Whether that start has a -B for `bin`, which makes the driver run the site's as and ld. */
bool ct_command_names_binutils(const ct_call *call);
/* The call's arguments, less those that the added flags replace, and then the closing flags. */
ct_list ct_command_args(ct_context *cx, const ct_call *call, const ct_added_flags *added);
/* The command that prints the Make rule for one source, and compiles nothing. */
ct_list ct_command_for_listing(ct_context *cx, const ct_call *call, const ct_added_flags *added, const char *bin,
                               ct_source source);

/* The bytes that `args` take when gcc hands them to cc1, each quoted, in one variable. */
size_t ct_command_size(ct_list args);
bool ct_command_is_too_long(ct_list args);
/* `args`, or if they are too long, a response file with most of them. */
ct_list ct_command_shorten(ct_context *cx, ct_plan *plan, ct_list args);

#endif
