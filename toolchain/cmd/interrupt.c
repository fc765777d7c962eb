#include "cmd/interrupt.h"

static const int signal_numbers[] = {SIGINT, SIGTERM, SIGHUP};
static volatile sig_atomic_t caught;

static void remember(int signal_number) { caught = signal_number; }

static void replace_handlers(void (*from)(int), void (*to)(int)) {
    for (size_t i = 0; i < CT_COUNT(signal_numbers); i++) {
        struct sigaction action;
        if (sigaction(signal_numbers[i], NULL, &action) == 0 && action.sa_handler == from) {
            action.sa_handler = to;
            action.sa_flags = 0;
            sigaction(signal_numbers[i], &action, NULL);
        }
    }
}

void ct_interrupt_catch(ct_context *cx) {
    cx->interrupted = &caught;
    replace_handlers(SIG_DFL, remember);
}

void ct_interrupt_release(void) {
    replace_handlers(remember, SIG_DFL);
    if (caught) {
        raise(caught);
    }
}
