#include "starlark/module_file.h"

#include "starlark/calls.h"
#include "starlark/label.h"

static const char *safe_string(const ct_starlark_call *call, const char *keyword) {
    const char *text = ct_call_string(call, keyword);
    return ct_is_repository_name(text) ? text : NULL;
}

ct_module_file ct_module_file_read(ct_context *cx, const char *text) {
    ct_module_file file = {0};
    ct_starlark_calls calls = ct_starlark_read(cx, text ? text : "", CT_LIST("module", "bazel_dep")).calls;
    CT_EACH_ITEM(ct_starlark_call, call, calls) {
        ct_module_mention mention = {safe_string(call, "name"), safe_string(call, "version"),
                                     safe_string(call, "repo_name")};
        if (ct_equal(call->function, "module")) {
            file.self = mention;
        } else if (mention.name) {
            CT_PUSH(cx, &file, mention);
        }
    }
    return file;
}
