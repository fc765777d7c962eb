#include "unit.h"

#include "check/actions.h"

static const ct_site site = {.target = {.scope.role = CT_TARGET, .compilers.id = "cc-1"},
                             .exec = {.scope.role = CT_EXEC, .compilers.id = "cc-2"}};
static ct_buffer answer;
static ct_actions actions;

static void add_action(int target, const char *mnemonic, const char *command) {
    ct_list args = words(command);
    ct_buffer_print(cx, &answer, "actions {\n  target_id: %d\n  mnemonic: \"%s\"\n", target, mnemonic);
    CT_EACH(arg, args) {
        ct_buffer_print(cx, &answer, "  arguments: \"%s\"\n", arg);
    }
    ct_buffer_put(cx, &answer, "}\n");
}

/* Reads the answer. Each usage is like "-lz (target) in //a". */
static ct_list usages(void) {
    put("answer", ct_buffer_text(answer));
    FILE *stream = fopen("answer", "r");
    ASSERT(stream);
    actions = ct_actions_read(cx, stream, &site);
    fclose(stream);
    ct_list all = {0};
    for (size_t i = 0; i < actions.usages.count; i++) {
        const ct_usage *usage = actions.usages.items[i];
        const char *role = usage->toolset ? ct_role_names[usage->toolset->scope.role] : "other";
        ct_list_add(cx, &all, ct_format(cx, "%s (%s) in %s", usage->what, role, ct_actions_users(cx, &actions, usage)));
    }
    return all;
}

TEST(each_compiler_is_counted_once_with_its_first_user) {
    add_action(1, "CppCompile", "cc-1/cc -c a.c");
    add_action(2, "CppCompile", "cc-1/cc -c b.c");
    add_action(2, "CppLink", "/usr/bin/gcc -lz");
    add_action(1, "CppLink", "/usr/bin/ar rcs a.a");
    add_action(1, "Genrule", "/bin/bash");
    ct_buffer_put(cx, &answer, "targets {\n  id: 1\n  label: \"//a\"\n}\n");
    ASSERT_LIST(usages(), "cc-1/cc (target) in //a and 1 more|/usr/bin/gcc (other) in a target");
    ASSERT(!actions.needs_python);
}

TEST(a_library_is_listed_for_each_role_with_its_first_links_search) {
    add_action(1, "CppLink", "cc-1/cc -L/sw -Lbazel-out/lib -l z -Wl,-rpath,/run -Wl,-Bstatic,-lm");
    add_action(1, "CppLink", "cc-1/cc -L/second -lz");
    add_action(1, "CppLink", "cc-2/cc -lz");
    ASSERT_LIST(usages(), "cc-1/cc (target) in a target and 1 more|-lz (target) in a target and 1 more|"
                          "-lm (target) in a target|cc-2/cc (exec) in a target|-lz (exec) in a target");
    ASSERT_LIST(actions.usages.items[1]->search_flags, "-L/sw|-Lbazel-out/lib|-Wl,-rpath,/run");
}

TEST(the_survey_goes_on_after_a_link_with_bad_flags) {
    add_action(1, "CppLink", "cc-1/cc -L");
    ct_buffer_put(cx, &answer, "actions {\n  key: \"%python_binary%\"\n  value: \"/python\"\n}\n");
    ASSERT_LIST(usages(), "cc-1/cc (target) in a target|/python (other) in a target");
    ASSERT(actions.needs_python);
}

TEST(a_library_that_the_project_has_is_known_by_its_file) {
    ct_buffer_put(cx, &answer,
                  "path_fragments {\n  label: \"libown.a\"\n}\npath_fragments {\n  label: \"x.so.1\"\n}\n");
    usages();
    ASSERT(ct_actions_has_library(cx, &actions, "-lown") && ct_actions_has_library(cx, &actions, "-l:x.so.1"));
    ASSERT(!ct_actions_has_library(cx, &actions, "-lx") && !ct_actions_has_library(cx, &actions, "-l:libown.so"));
}
