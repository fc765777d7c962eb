/* The rc file that selects the toolchain, and gives genrules and tests the site's run-time variables. */
#ifndef CT_PACKAGE_RC_WRITER_H
#define CT_PACKAGE_RC_WRITER_H

#include "bazel/version.h"
#include "probe/site.h"
#include "settings/workspace.h"

/* Adds the line `COMMAND FLAG`. Fails for a flag with a line break, which an rc file cannot hold. */
void ct_rc_put_flag(ct_context *cx, ct_buffer *text, const char *command, const char *flag);

/* `key_flags` are those of watch/key_flags.h. */
const char *ct_rc_text(ct_context *cx, const ct_settings *settings, ct_inputs *inputs, const ct_workspace *workspace,
                       const ct_site *site, ct_bazel_version bazel, ct_list key_flags, ct_list forced_flags);

#endif
