/* The machines that we can build for. */
#ifndef CT_PROBE_MACHINE_H
#define CT_PROBE_MACHINE_H

#include "base/context.h"

typedef struct {
    const char *cpu, *os;   /* as @platforms names them */
    const char *legacy_cpu; /* as --cpu does */
} ct_machine;

/* Both return a row of one table, so results can be compared as pointers. NULL for a machine that we do not know. */
const ct_machine *ct_machine_of(const char *triple);
const ct_machine *ct_machine_here(ct_context *cx);

bool ct_machine_is_mac(const ct_machine *machine); /* false for NULL */
/* The variable that its loader searches for libraries by. */
const char *ct_machine_loader_path(const ct_machine *machine);

#endif
