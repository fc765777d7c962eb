#include "base/notes.h"
#include "unit.h"

TEST(notes_are_taken_once_each) {
    ct_note(cx, "a %d", 1);
    ct_notes_add(cx, words("b b"));
    ASSERT_LIST(ct_notes_take(cx), "a 1|b");
    ASSERT_LIST(ct_notes_take(cx), "");
}

TEST(notes_before_a_mark_stay) {
    ct_note(cx, "a");
    size_t mark = ct_notes_mark(cx);
    ct_note(cx, "b");
    ASSERT_LIST(ct_notes_take_since(cx, mark), "b");
    ASSERT_LIST(ct_notes_take(cx), "a");
}
