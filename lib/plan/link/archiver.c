#include "plan/link/archiver.h"

#include "base/file.h"
#include "base/quote.h"
#include "plan/command.h"

enum { FILE_LIMIT = 16 * CT_MIB };

ct_list ct_archiver_command(ct_context *cx, ct_plan *plan, ct_list args) {
    ct_list command = ct_list_copy(cx, plan->entry.compilers->tools[CT_AR]);
    ct_buffer text;
    if (args.count == 1 && *args.items[0] == '@' && ct_file_read(cx, args.items[0] + 1, FILE_LIMIT, &text)) {
        args = ct_split_response(cx, text.data);
    }
    if (!ct_command_is_too_long(args)) {
        ct_list_extend(cx, &command, args);
        return command;
    }
    const char *members = ct_plan_write_response(cx, plan, "members", ct_list_tail(cx, args, 1));
    CT_ADD(cx, &command, args.items[0], CT_CONCAT(cx, "@", members));
    return command;
}
