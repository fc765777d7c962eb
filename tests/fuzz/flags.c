/* CFLAGS, split and parsed. Spelling the arguments out again must give the same ones. */
#include "base/quote.h"
#include "cc/args.h"
#include "fuzz.h"

static ct_list respelled(ct_context *cx, ct_list texts) {
    ct_args args = {0};
    ct_list spelled = {0};
    ct_args_parse(cx, &args, texts, "CFLAGS");
    CT_EACH_ARG(arg, args) {
        ct_arg_spell(cx, &spelled, arg);
    }
    return spelled;
}

static void fuzz(ct_context *cx, ct_buffer input) {
    ct_list texts = ct_split_shell(cx, input.data, "CFLAGS");
    require(ct_list_equal(ct_split_shell(cx, ct_quote_command(cx, texts), "quoted"), texts));
    if (strchr(input.data, '@')) { /* would read this machine's files */
        return;
    }
    ct_list once = respelled(cx, texts);
    require(ct_list_equal(respelled(cx, once), once));
}
