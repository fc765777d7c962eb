/* Ending on SIGINT, SIGTERM or SIGHUP only after the clean-ups, so that no probe and no scratch file outlives us. */
#ifndef CT_CONSOLE_INTERRUPT_H
#define CT_CONSOLE_INTERRUPT_H

#include "base/context.h"

/* From now on a long wait for a probe is reported, and such a signal makes the context's waits fail. One that the
 * caller ignores stays ignored. */
void ct_interrupt_catch(ct_context *cx);
/* Gives the signals their usual effect back, and dies by the one that came, if any did. */
void ct_interrupt_release(void);

#endif
