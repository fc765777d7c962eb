#include "unit.h"

#include <stdlib.h>

#include "crosstie.h"
#include "model/sample.h"

static ct_list list_of(const char *const *items) { return ct_list_from_array((const char **)items); }

static ct_toolchain *loaded(const char *path) {
    char *error = "unset";
    put("package/toolchain.yaml", SAMPLE_TOOLCHAIN);
    ct_toolchain *toolchain = ct_toolchain_load(path, &error);
    ASSERT_TEXT(error, NULL);
    return toolchain;
}

static void assert_plan_is_refused(const ct_toolchain *toolchain, const char *tool, const char *part) {
    char *error;
    ASSERT(!ct_plan_create(toolchain, tool, NULL, NULL, &error));
    ASSERT_HAS(error, part);
    free(error);
}

TEST(a_plan_has_a_command_an_environment_and_reasons) {
    ct_list paths = CT_LIST("package", "package/toolchain.yaml");
    CT_EACH(path, paths) {
        ct_toolchain *toolchain = loaded(path);
        char source[] = "a.s";
        ct_plan *plan = ct_plan_create(toolchain, "exec/cc", CT_LIST("-c", source).items, CT_LIST("A=b").items, NULL);
        ASSERT(plan);
        source[0] = 'x'; /* the plan has a copy */
        ASSERT_LIST(list_of(ct_plan_command(plan)),
                    CT_CONCAT(cx, "/exec/gcc|-B", scratch, "/package/cc-exec/bin/|-O1|-c|a.s"));
        ASSERT_LIST(list_of(ct_plan_environment(plan)), "A=b");
        ASSERT(ct_list_has(list_of(ct_plan_reasons(plan)), "adds -O1: from CFLAGS"));
        ct_plan_free(plan);
        ct_toolchain_free(toolchain);
    }
}

TEST(no_arguments_or_environment_are_needed) {
    ct_toolchain *toolchain = loaded("package");
    ct_plan *plan = ct_plan_create(toolchain, "python3", NULL, NULL, NULL);
    ASSERT(plan);
    ASSERT_LIST(list_of(ct_plan_command(plan)), "/python");
    ASSERT_TEXT(ct_plan_environment(plan)[0], NULL);
    ct_plan_free(plan);
    ct_toolchain_free(toolchain);
}

TEST(a_failure_returns_null_and_a_message) {
    char *error;
    ASSERT(!ct_toolchain_load("absent", NULL));
    ASSERT(!ct_toolchain_load("absent", &error));
    ASSERT_HAS(error, "cannot read the toolchain");
    free(error);
    ct_toolchain *toolchain = loaded("package");
    assert_plan_is_refused(toolchain, "ar", "ar is no tool of a toolchain");
    assert_plan_is_refused(toolchain, "c++", "the compiler /absent/clang is gone");
    ct_toolchain_free(toolchain);
    ct_toolchain_free(NULL);
    ct_plan_free(NULL);
}

TEST(a_toolchain_may_lack_a_component) {
    put("toolchain.yaml", "format: 1\n");
    ct_toolchain *toolchain = ct_toolchain_load("toolchain.yaml", NULL);
    assert_plan_is_refused(toolchain, "python3", "this toolchain has no Python");
    assert_plan_is_refused(toolchain, "cc", in_scratch("cc has no compilers"));
    ct_toolchain_free(toolchain);
}

TEST(a_null_argument_is_an_error) {
    char *error;
    ASSERT(!ct_toolchain_load(NULL, &error));
    ASSERT_HAS(error, "`path` is NULL");
    free(error);
    assert_plan_is_refused(NULL, "cc", "`toolchain` is NULL");
    ct_toolchain *toolchain = loaded("package");
    assert_plan_is_refused(toolchain, NULL, "`tool` is NULL");
    ct_toolchain_free(toolchain);
    ASSERT(!ct_plan_command(NULL)[0] && !ct_plan_environment(NULL)[0] && !ct_plan_reasons(NULL)[0]);
}
