#include "starlark/lexer.h"
#include "unit.h"

static ct_list spelled(const char *text) {
    ct_tokens tokens = ct_tokens_of(cx, text);
    ct_list texts = {0};
    CT_EACH_ITEM(ct_token, token, tokens) {
        ct_list_add(cx, &texts, token->indent ? ct_format(cx, "%zu:%s", token->indent, token->text) : token->text);
    }
    return texts;
}

TEST(tokens_leave_out_comments_and_know_statements) {
    ASSERT_LIST(spelled("f(  # \"no\n  'a#\\'b',\n)\r\n  x_1 = \"\"\"c\"d\"\"\""), "1:f|(|a#\\'b|,|)|3:x_1|=|c\"d");
}

TEST(a_bracket_knows_its_partner) {
    ct_tokens tokens = ct_tokens_of(cx, "([]) ) ( 'open");
    ASSERT_INT(tokens.items[0].end, 3);
    ASSERT_INT(tokens.items[5].end, tokens.count);
}
