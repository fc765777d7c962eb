/* Making the hidden families of headers not exist for the compiler.
 *
 * Say CPATH is /sw/include, which holds llvm/ and zlib.h. The compiler gets a view in its place: a directory with
 * a symlink to zlib.h and none to llvm/. A prefix map turns the view's path back into /sw/include in objects,
 * and the audit does the same in the depfile.
 *
 * That works for a directory that we name. To swap a builtin one, include_flags.c gives -nostdinc and the whole
 * list again. One that the driver adds is out of our hands: clang gets an overlay that covers the family, and
 * gcc gets our cc1 filter, which replaces the whole search after the driver has had its say. */
#ifndef CT_PLAN_HEADERS_HIDE_H
#define CT_PLAN_HEADERS_HIDE_H

#include "plan/call.h"
#include "plan/headers/include_dirs.h"

/* Sets `hidden` and `module_map` of one directory. */
void ct_hide_find(ct_context *cx, const ct_call *call, ct_host_dir *dir);
/* Sets those and `view` of the directories, and puts the views in the plan's variables. Returns the flags
 * that map the views back. */
ct_list ct_hide_families(ct_context *cx, ct_plan *plan, const ct_call *call, ct_include_dirs *dirs);
/* Debian keeps clang's own headers in /usr/include/clang/VERSION, which must stay. `name` is a path in `family`. */
bool ct_family_exempts(const char *family, const char *name);
/* The names in the family's directory `path`, but for those. */
ct_list ct_family_members(ct_context *cx, const char *path, const char *family);

#endif
