#include "unit.h"

#include "cc/option.h"

TEST(the_option_table_is_sorted_and_finds_each_row) {
    for (size_t i = 0; i < ct_option_count; i++) {
        if (i > 0 && strcmp(ct_options[i - 1].name, ct_options[i].name) >= 0) {
            FAIL("%s and %s are out of order: sort the rows by their bytes, as `LC_ALL=C sort` does",
                 ct_options[i - 1].name, ct_options[i].name);
        }
        ASSERT(ct_option_find(ct_options[i].name) == &ct_options[i]);
    }
}

TEST(the_longest_name_that_fits_is_found) {
    ASSERT_TEXT(ct_option_find("-isystem-afterdir")->name, "-isystem-after");
    ASSERT_TEXT(ct_option_find("-isystemdir")->name, "-isystem");
    ASSERT_TEXT(ct_option_find("-coverage")->name, "");
    ASSERT_INT(ct_option_find("-")->meaning, CT_INPUT);
    ASSERT(ct_option_awaits_value("-I") && !ct_option_awaits_value("-Idir") && !ct_option_awaits_value("-c"));
}
