/* Telling the user what a generation chose, and what changed. */
#ifndef CT_GENERATE_REPORT_H
#define CT_GENERATE_REPORT_H

#include "probe/site.h"
#include "settings/workspace.h"

/* The toolchain that a package has now, or NULL if it has none that can be read. */
const ct_toolchain *ct_report_read_earlier(ct_context *cx, const char *package_dir);
/* Safe to print on a terminal. */
const char *ct_report_generation(ct_context *cx, const ct_workspace *workspace, const ct_site *site,
                                 const ct_toolchain *toolchain, bool wrote, const ct_toolchain *earlier);
/* Ends that report, on standard error, with the files whose change led to it. */
void ct_report_changed_files(ct_context *cx, ct_list paths);

#endif
