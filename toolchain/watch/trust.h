/* Keeping a key out of use once a build may have stored wrong results under it.
 *
 * Say that v.h is upgraded while a build runs. Objects of the new v.h are then cached under the old one's key, and a
 * rollback would bring them back. So that key is marked as distrusted, and the same files get the next key of a chain.
 *
 * A build that is killed cannot look afterwards. So each build first leaves a record of its keys, with stamps of the
 * files' statuses, and takes it away when it has looked. Whoever wants such a key with none of them distrusts it.
 *
 * Marks and records are empty files, in a folder beside each cache that gets the results:
 *
 *   distrusted/KEY
 *   running/KEY.MACHINE.STAMP+STAMP.PACKAGE.PROCESS */
#ifndef CT_WATCH_TRUST_H
#define CT_WATCH_TRUST_H

#include "base/list.h"

/* The key for files with that digest. `stamps` are those that they have now. */
const char *ct_trust_choose_key(ct_context *cx, ct_list dirs, const char *digest, ct_list stamps);
void ct_trust_withdraw(ct_context *cx, ct_list dirs, const char *key);

/* Records that a build starts under `key`. With `process` 0 the record is for good: nobody will see the build end. */
void ct_trust_begin(ct_context *cx, ct_list dirs, const char *key, ct_list stamps, const char *package_dir,
                    long process);
/* Removes this process's record, and those of killed builds that came before it in the same package. */
void ct_trust_end(ct_context *cx, ct_list dirs, const char *key, const char *package_dir);

#endif
