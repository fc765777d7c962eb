/* Which state of the site a key stands for.
 *
 * A key starts as a function of the site's digest, so machines with the same site agree on it. When files are added
 * that shadow nothing, the key is kept, and with it the finished work. But from then on the caches hold, under that
 * key, results that read the new files. Say that x.h is added, used, removed, and added again with other contents:
 * the first key must not come back.
 *
 * So keeping a key is written down, as a line "KEY DIGEST", in a ledger beside each cache that gets those results.
 * A key is good for a site only if no ledger has it standing for a different one. A remote cache has no ledger, so
 * with one a key is never kept across an addition. */
#ifndef CT_WATCH_LEDGER_H
#define CT_WATCH_LEDGER_H

#include "base/list.h"

typedef struct {
    const char *digest;   /* of the site now */
    const char *last_key; /* what this workspace used last, if the site has at most grown since; else NULL */
    const char *last_digest;
    bool has_remote_cache;
} ct_key_request;

typedef struct {
    const char *key;
    const char *unwritable; /* a ledger that stood in the way of keeping a key, or NULL */
} ct_key_choice;

/* Chooses the key, and records it in those of the `ledgers` that need it. */
ct_key_choice ct_ledger_choose_key(ct_context *cx, ct_list ledgers, ct_key_request request);

#endif
