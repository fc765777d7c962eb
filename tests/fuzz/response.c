#include "base/quote.h"
#include "fuzz.h"

static void fuzz(ct_context *cx, ct_buffer input) {
    ct_list texts = ct_split_response(cx, input.data);
    ct_buffer again = {0};
    ct_buffer_put(cx, &again, "\n"); /* a first argument may look like a byte order mark */
    CT_EACH(text, texts) {
        ct_buffer_print(cx, &again, "%s\n", ct_quote_response(cx, text));
    }
    require(ct_list_equal(ct_split_response(cx, again.data), texts));
}
