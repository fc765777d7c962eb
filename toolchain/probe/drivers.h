/* From CC and CXX, which may hold a launcher and flags, to two commands. */
#ifndef CT_PROBE_DRIVERS_H
#define CT_PROBE_DRIVERS_H

#include "probe/prober.h"
#include "probe/toolset.h"

/* The first step of a toolset. `target` is NULL when that is the one being made. */
ct_toolset ct_drivers_choose(ct_context *cx, const ct_prober *prober, ct_scope scope, const ct_toolset *target);

/* The index of the argument that names the compiler, after any launcher. */
size_t ct_driver_index(ct_context *cx, const ct_prober *prober, ct_list command);
/* The path of the compiler in a command, or NULL. */
const char *ct_driver_program(ct_context *cx, const ct_prober *prober, ct_list command);
/* The paths of all the programs that the two commands name, launchers among them. */
ct_list ct_drivers_programs(ct_context *cx, const ct_prober *prober, const ct_compilers *compilers);

#endif
