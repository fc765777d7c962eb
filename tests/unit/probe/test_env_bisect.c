#include "unit.h"

#include "probe/env_bisect.h"

static const char *missing_for(const char *script, const char *action_env) {
    put_script("tool", script);
    return ct_missing_variables(cx, CT_LIST("E=5", "D=4", "C=3", "CFLAGS=-g", "B=2", "A=1"),
                                CT_LIST(in_scratch("tool")), words(action_env));
}

TEST(the_variables_that_change_the_outcome_are_named) {
    ASSERT_TEXT(missing_for("echo $A $E $C", ""), "A and C and E");
    ASSERT_TEXT(missing_for(": ${B:?} ${D:?}", ""), "B and D");
    ASSERT_TEXT(missing_for("echo $A $B", "A=own"), "B");
}

TEST(a_setting_or_a_failure_everywhere_is_no_missing_variable) {
    ASSERT_TEXT(missing_for("echo $CFLAGS", ""), NULL);
    ASSERT_TEXT(missing_for("echo $A; exit 1", ""), NULL);
}

TEST(a_command_that_never_answers_the_same_blames_no_variable) { ASSERT_TEXT(missing_for("echo $$", ""), NULL); }
