/* The one way to run another program. No shell is involved.
 *
 * A process belongs to the context that started it: one that is still running when the clean-ups run is killed,
 * with its descendants, and reaped. */
#ifndef CT_BASE_PROCESS_H
#define CT_BASE_PROCESS_H

#include <sys/types.h>

#include "base/list.h"

enum ct_capture {
    CT_CAPTURE_NOTHING, /* shares our three streams */
    CT_CAPTURE_OUTPUT,  /* standard output; it shares our standard error */
    CT_CAPTURE_ALL,     /* standard output and error, in one text */
    CT_CAPTURE_APART,   /* each in a text of its own */
};

typedef struct {
    ct_list command; /* starts with a path */
    ct_list env;
    enum ct_capture capture;
    unsigned time_limit; /* in seconds from the start of the wait; 0 for none */
    bool is_quick;       /* for a caller whose signal handlers may run in the child: see start_quickly */
    bool dies_with_us;   /* with is_quick, on Linux: it is killed when this process ends, however that ends */
    const char *input;   /* optional: the file for its standard input */

    pid_t *pid;      /* points to 0 once it is reaped */
    int start_error; /* errno, if it could not start */
    int wait_status;
    int output_file, errors_file;
    const char *output, *errors; /* after ct_process_finish, never NULL */
} ct_process;

/* Output goes to nameless files, so any number of processes can run at once without blocking. */
void ct_process_start(ct_context *cx, ct_process *process);
/* Whether it has ended. Never blocks. */
bool ct_process_poll(ct_process *process);
/* Returns whether it exited with 0, and leaves the output unread in output_file for a caller that streams it.
 * Fails when the time limit passes, or the context is interrupted. */
bool ct_process_wait(ct_context *cx, ct_process *process);
bool ct_process_finish(ct_context *cx, ct_process *process); /* waits, and reads the output */
bool ct_process_run(ct_context *cx, ct_process *process);    /* starts and finishes */
/* Sends a signal to a running process and, on Linux, to its descendants. */
void ct_process_signal(const ct_process *process, int signal_number);
/* Why a finished process failed: its last lines of output, indented as the cause in a message. */
const char *ct_process_failure(ct_context *cx, const ct_process *process);
/* Replaces this process with `path`. Returns errno if it cannot. */
int ct_process_exec(const char *path, ct_list command, ct_list env);

#endif
