#include "cli/commands.h"

#include "bundle/snapshot.h"

enum ct_status ct_cmd_copy_sources(ct_context *cx, const ct_request *request, ct_list args) {
    (void)request;
    if (args.count != 2) {
        ct_fail(cx, CT_BAD_INPUT, "copy-sources takes two folders\n  it is for crosstie's own Starlark\n  use cp");
    }
    ct_snapshot_copy(cx, &(ct_snapshot_source){args.items[0], args.items[0], .is_whole = true}, args.items[1]);
    return CT_OK;
}
