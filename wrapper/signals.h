/* The wrapper has files to remove when it is told to end, and so has to outlive its compiler. */
#ifndef CT_WRAPPER_SIGNALS_H
#define CT_WRAPPER_SIGNALS_H

#include "base/process.h"

/* Keeps the signals that end a program waiting, until ct_action_main has cleaned up. */
void ct_signals_hold(ct_context *cx); /* one that comes still ends a wait for a process */
/* Runs a process to its end. A held signal is passed to it and to its descendants, and stays pending. */
void ct_signals_supervise(ct_context *cx, ct_process *process);

#endif
