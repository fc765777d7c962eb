/* The commands, each in cmd_NAME.c. main.c has their help texts. `args` are those after the command's name. */
#ifndef CT_CLI_COMMANDS_H
#define CT_CLI_COMMANDS_H

#include "cli/options.h"

enum ct_status ct_cmd_bazel(ct_context *cx, const ct_request *request, ct_list args);
enum ct_status ct_cmd_check(ct_context *cx, const ct_request *request, ct_list args);
enum ct_status ct_cmd_compdb(ct_context *cx, const ct_request *request, ct_list args);
enum ct_status ct_cmd_diagnose(ct_context *cx, const ct_request *request, ct_list args);
enum ct_status ct_cmd_explain(ct_context *cx, const ct_request *request, ct_list args);
enum ct_status ct_cmd_fetch(ct_context *cx, const ct_request *request, ct_list args);
enum ct_status ct_cmd_generate(ct_context *cx, const ct_request *request, ct_list args);
enum ct_status ct_cmd_repos(ct_context *cx, const ct_request *request, ct_list args);
enum ct_status ct_cmd_wrap(ct_context *cx, const ct_request *request, ct_list args);

/* Only the EasyBuild hook runs this, so that it needs no rc parser of its own. It prints each word of the rc files
 * that Bazel would read, with a NUL after it. */
enum ct_status ct_cmd_rc_words(ct_context *cx, const ct_request *request, ct_list args);
/* Only recipes/support/hook.bzl runs this, where a rule would unpack its archive. */
enum ct_status ct_cmd_copy_sources(ct_context *cx, const ct_request *request, ct_list args);

#endif
