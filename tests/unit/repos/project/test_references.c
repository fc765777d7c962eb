#include "repos/site_sample.h"

TEST(labels_and_loads_are_gathered_by_repository) {
    ct_references references =
        sample_asked("a", "load('@a//x:d.bzl', 'one', local = 'paths')\nlocal.join(1)\n"
                          "f(deps = ['@a', '@b//:c', '@a//x'], text = \"load('@a//:i.bzl', 'inner')\")");
    ASSERT_LIST(references.labels, "//:a|//:i.bzl|//x:d.bzl|//x:x");
    ASSERT_INT(references.symbols.count, 3);
    ASSERT_TEXT(references.symbols.items[1].name, "paths");
    ASSERT_TEXT(references.symbols.items[1].occurrences.items[0].field, "join");
}

TEST(a_module_is_asked_for_under_its_repo_name) {
    ct_references references = sample_asked("rules_x", "module()\nbazel_dep(name = 'rules_x', repo_name = 'x')\n"
                                                       "e = use_extension('@x//:e.bzl', 'ext')\ne.tag(on = True)\n"
                                                       "use_repo(e, 'one', local = 'two')\n");
    ASSERT_INT(references.extensions.count, 1);
    ASSERT_TEXT(references.extensions.items[0].tags.items[0].function, "tag");
    ASSERT_LIST(references.extensions.items[0].repositories, "one|two");
}
