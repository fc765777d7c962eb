#include "unit.h"

#include "bazel/project.h"

static ct_project project_of(const char *module, const char *hermetic_python) {
    ct_inputs inputs = {0};
    put("MODULE.bazel", module);
    return ct_project_read(cx, &inputs, scratch, hermetic_python);
}

TEST(pins_are_the_minor_versions_after_python_version) {
    const char *module = "bazel_dep(name = \"a\", version = \"3.1\")\n"
                         "python.toolchain(python_version = \"3.11.4\") # \"3.2\"\n"
                         "python_versions = [\n  \"3.9\",\n  \"3.11\",\n]\n"
                         "other = \"3.3\"\n";
    ASSERT_LIST(project_of(module, NULL).python_pins, "3.11|3.9");
    ASSERT_LIST(project_of(module, "3.13-ft").python_pins, "3.13");
    ASSERT_LIST(project_of(module, "system").python_pins, "3.11|3.9");
}

TEST(rules_python_is_seen_by_name_or_through_xlas_macros) {
    ASSERT(!project_of("python_version = \"3.11\"", NULL).has_rules_python);
    ASSERT(!project_of("rules_python", NULL).names_python_versions);
    ASSERT(project_of("rules_python\npython_version = V", NULL).names_python_versions);
    put("WORKSPACE", "python_init_repositories(default_python_version = \"system\")");
    ct_project xla = project_of("", NULL);
    ASSERT(xla.has_rules_python && !xla.names_python_versions);
}
