/* Asking a driver something. It gets only what an action will get, so a missing variable shows now. */
#ifndef CT_PROBE_QUESTION_H
#define CT_PROBE_QUESTION_H

#include "base/process.h"
#include "probe/prober.h"

ct_list ct_question_env(ct_context *cx, const ct_prober *prober, const ct_compilers *compilers);
/* The site's flags, without those that play no part in what a compiler is, such as include directories. */
ct_list ct_question_flags(ct_context *cx, const ct_compilers *compilers, const ct_driver *driver);
/* Starts the driver with those, and `args`. */
ct_process *ct_question_start(ct_context *cx, const ct_prober *prober, const ct_compilers *compilers,
                              const ct_driver *driver, ct_list args);

/* A directory like the bin of a component, with those of its programs that a driver runs. */
const char *ct_question_make_bin(ct_context *cx, const ct_prober *prober, ct_compilers compilers);

/* Whether any question so far has passed through ccache, as a script's may. */
bool ct_questions_met_ccache(ct_context *cx, const ct_prober *prober);
/* A small file that a question wrote. Empty if there is none. */
ct_buffer ct_question_read_file(ct_context *cx, const char *path);
/* The files in a depfile that a question wrote. */
ct_list ct_question_read_depfile(ct_context *cx, const char *path);

#endif
