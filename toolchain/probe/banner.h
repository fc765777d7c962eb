/* What gcc and clang say about themselves under -v. */
#ifndef CT_PROBE_BANNER_H
#define CT_PROBE_BANNER_H

#include "base/list.h"

/* A field that the text lacks is NULL. */
typedef struct {
    const char *triple, *version;
    const char *driver, *compiler_proper; /* such as gcc and cc1 */
    ct_list config_files;                 /* the specs and configuration files that it read */
} ct_banner;

ct_banner ct_banner_parse(ct_context *cx, const char *verbose_output);

#endif
