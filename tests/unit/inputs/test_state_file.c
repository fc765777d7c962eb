#include "unit.h"

#include "inputs/state_file.h"

TEST(any_words_come_back) {
    ct_state state = {0};
    ct_state_add(cx, &state, CT_LIST("first", "", ";", "end", "a b\n'\\\xff"));
    ct_state_add(cx, &state, (ct_list){0});
    ct_state_add(cx, &state, CT_LIST("last", random_text("")));
    ct_state_save(cx, in_scratch("state"), state);
    ct_state loaded = ct_state_load(cx, "state");
    ASSERT_INT(loaded.count, 3);
    for (size_t i = 0; i < loaded.count; i++) {
        ASSERT(ct_list_equal(loaded.items[i], state.items[i]));
    }
    ASSERT_TEXT(ct_list_first(ct_state_find(cx, loaded, "last")), state.items[2].items[1]);
}

TEST(a_file_that_is_cut_anywhere_has_no_rows) {
    ct_state state = {0};
    ct_state_add(cx, &state, words("a b"));
    ct_state_add(cx, &state, words("c"));
    ct_state_save(cx, in_scratch("state"), state);
    const char *text = text_of("state");
    for (size_t length = 0; length < strlen(text) - 1; length++) {
        put("cut", ct_copy(cx, text, length));
        ASSERT_INT(ct_state_load(cx, "cut").count, 0);
    }
}
