/* A big link's param file is mostly object names, which we have no use for. The longest run of them is
 * copied to a response file as it is, which costs far less than parsing and quoting each. */
#ifndef CT_PLAN_LINK_OBJECTS_H
#define CT_PLAN_LINK_OBJECTS_H

#include "plan/plan.h"

/* The path of each object that Bazel compiles has this. */
#define CT_BAZELS_OBJECTS "/_objs/"

/* Returns arguments that mean the same as `args`. */
ct_list ct_objects_set_aside(ct_context *cx, ct_plan *plan, ct_list args);

#endif
