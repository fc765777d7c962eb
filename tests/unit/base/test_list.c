#include "unit.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

TEST(a_list_ends_with_null_as_argv_does) {
    ct_list list = {0};
    ASSERT_TEXT(ct_list_first(list), NULL);
    CT_ADD(cx, &list, "a", "", "c");
    ct_list_add_optional(cx, &list, NULL);
    ASSERT_TEXT(ct_list_pop(&list), "c");
    ASSERT_LIST(list, "a|");
    ASSERT_INT(ct_list_from_array(list.items).count, 2);
}

TEST(a_copy_or_slice_leaves_its_list_alone) {
    ct_list list = CT_LIST("b", "a", "b", "c"), copy = ct_list_copy(cx, list);
    ct_list_sort(copy);
    ASSERT_LIST(copy, "a|b|b|c");
    ASSERT_LIST(ct_list_unique(cx, list), "b|a|c");
    ASSERT_LIST(ct_list_slice(cx, list, 1, 3), "a|b");
    ASSERT_LIST(ct_list_tail(cx, list, 9), "");
    ASSERT(ct_list_equal(list, CT_LIST("b", "a", "b", "c")) && !ct_list_equal(list, CT_LIST("b", "a")));
    ASSERT(ct_list_has(list, "c") && !ct_list_has(list, NULL));
}

TEST(splitting_gives_no_empty_parts) {
    ASSERT_LIST(ct_list_split(cx, ":a::b c:", ": "), "a|b|c");
    ASSERT_INT(ct_list_split(cx, NULL, ":").count, 0);
    ASSERT_TEXT(ct_sort_lines(cx, "b\n\na\n"), "a\nb");
}

static void concatenate_null(void) { CT_CONCAT(cx, "a", NULL, "b"); }
static void add_null(void) { ct_list_add(cx, &(ct_list){0}, NULL); }

static bool aborts(void (*work)(void)) {
    int status;
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        work();
        _exit(0);
    }
    return waitpid(child, &status, 0) == child && WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT;
}

TEST(a_null_item_aborts) {
    ASSERT(aborts(concatenate_null));
    ASSERT(aborts(add_null));
}

TEST(a_set_has_an_item_once_and_a_removal_takes_every_copy) {
    ASSERT_LIST(ct_list_sorted_set(cx, CT_LIST("b", "a", "b")), "a|b");
    ASSERT_LIST(ct_list_without(cx, CT_LIST("b", "a", "b"), "b"), "a");
}

TEST(a_pattern_matches_the_whole_text) {
    ASSERT(ct_list_matches(CT_LIST("x", "*FLAGS"), "CFLAGS") && !ct_list_matches(CT_LIST("*FLAGS"), "CFLAGS_X"));
}
