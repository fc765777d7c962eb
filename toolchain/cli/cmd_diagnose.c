#include "cli/commands.h"

#include "diagnose/diagnose.h"

enum ct_status ct_cmd_diagnose(ct_context *cx, const ct_request *request, ct_list args) {
    if (args.count != 1) {
        ct_fail(cx, CT_BAD_INPUT,
                "diagnose was given %zu logs\n  it reads one\n  name the file, or - for standard input", args.count);
    }
    if (request->options.json) {
        return ct_diagnose_as_json(cx, args.items[0]);
    }
    return ct_diagnose(cx, request->invocation.env, args.items[0]);
}
