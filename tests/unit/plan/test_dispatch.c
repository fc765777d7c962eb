/* Arguments in, command out, with no compiler. In these tests ~ stands for the scratch directory. */
#include "unit.h"

#include <unistd.h>

#include "base/env.h"
#include "base/file.h"
#include "base/quote.h"
#include "plan/dispatch.h"

static ct_list split(const char *line) { return ct_split_shell(cx, expanded(line), ""); }

static const ct_compilers *site_compilers(void) {
    ct_compilers *compilers = CT_NEW(cx, ct_compilers);
    *compilers = (ct_compilers){
        .id = "cc-1",
        .role = CT_TARGET,
        .triple = "x86_64-linux-gnu",
        .c = {.command = split("/gcc"), .kind = CT_GCC, .flags = split("-DC -I~/site")},
        .cxx = {.command = split("/g++"), .kind = CT_GCC, .flags = split("-DCXX -O1")},
        .ldflags = split("-Wl,-O1"),
        .link_last = split("-L/site"),
        .env = split("PATH=/tools LIBRARY_PATH=/site"),
        .tools[CT_AR] = split("/ar --site"),
        .nvcc = split("/nvcc"),
    };
    CT_PUSH(cx, &compilers->c.search, (ct_search_entry){CT_SEARCH_FRONT, in_scratch("driver")});
    CT_PUSH(cx, &compilers->c.search, (ct_search_entry){CT_SEARCH_BUILTIN, in_scratch("usr")});
    CT_PUSH(cx, &compilers->cxx.search, (ct_search_entry){CT_SEARCH_BUILTIN, in_scratch("usr")});
    return compilers;
}

static const ct_plan *planned(const char *tool, const char *line, ct_list env) {
    ct_python *python = CT_NEW(cx, ct_python);
    *python = (ct_python){
        .id = "py-1", .interpreter = "/python", .version = "3.11.2", .env = split("PATH=/a:/b PYTHONPATH=/packages")};
    ct_list dirs = split("~/site ~/driver ~/usr ~/other ~/work/py-1/bin");
    CT_EACH(dir, dirs) {
        ct_dir_make(cx, dir);
    }
    ASSERT_INT(chdir(in_scratch("work")), 0);
    ct_plan *plan = CT_NEW(cx, ct_plan);
    plan->entry = (ct_entry){tool, "py-1/bin", "py-1/bin/tool", site_compilers(), python};
    ct_plan_make(cx, plan, split(line), env);
    return plan;
}

static const ct_plan *planned_cc(const char *line) { return planned("cc", line, (ct_list){0}); }

TEST(each_call_gets_its_driver_flags_and_order) {
    static const struct {
        const char *tool, *args, *command;
    } cases[] = {
        {"cc", "-c a.cc -MD -MF a.d", "/g++ -DCXX -O1 -c a.cc -MD -MF a.d"},
        {"cc", "-O2 -UCROSSTIE_SITE_FLAGS -O3 -x c++ -c a.c -MD -MF a.d",
         "/g++ -O2 -DCXX -O1 -O3 -x c++ -c a.c -MD -MF a.d"},
        {"c++", "-c a.c -MD -MF a.d", "/g++ -DCXX -O1 -c a.c -MD -MF a.d"},
        {"cc", "-I~/other -isystem vendored -I~/usr -Wp,-Imine -c a.c -MD -MF a.d",
         "/gcc -Imine -isystem vendored -isystem ~/other -isystem ~/site -isystem ~/driver -DC -c a.c -MD -MF a.d"},
        {"cc", "-c a.s", "/gcc -c a.s"},
        {"cc", "a.o -Lmine -lv -o a", "/g++ -O1 -Wl,-O1 a.o -Lmine -lv -o a -L/site -Wl,--as-needed"},
        {"c++", "a.o -B/project", "/g++ -Bpy-1/bin/ -O1 -Wl,-O1 a.o -B/project -L/site"},
        {"cc", "--version", "/gcc --version"},
        {"ar", "rcs a.a @a.params", "/ar --site rcs a.a @a.params"},
        {"python3", "-c pass", "/python -c pass"},
    };
    for (size_t i = 0; i < CT_COUNT(cases); i++) {
        ASSERT_LIST(planned(cases[i].tool, cases[i].args, (ct_list){0})->command,
                    ct_list_join(cx, split(cases[i].command), "|"));
    }
}

TEST(the_callers_directories_come_first_but_its_path_does_not) {
    ct_list env = planned("ar", "t", split("PATH=/callers LIBRARY_PATH=/mine PWD=/proc/self/cwd"))->env;
    ASSERT_LIST(sorted(env), "LIBRARY_PATH=/mine:/site|PATH=/tools|PWD=/proc/self/cwd");
}

TEST(the_shims_edits_are_idempotent) {
    ct_list once = planned("python3", "", split("PATH=/b:/mine PYTHONPATH=/bazels"))->env;
    ct_list twice = planned("python3", "", once)->env;
    ASSERT_TEXT(ct_env_get(once, "PATH"), expanded("~/work/py-1/bin:/mine:/a:/b"));
    ASSERT_TEXT(ct_env_get(once, "PYTHONPATH"), "/bazels:/packages");
    ASSERT_LIST(sorted(twice), ct_list_join(cx, sorted(once), "|"));
}

TEST(a_big_links_objects_are_set_aside_in_their_order) {
    ct_buffer objects = {0};
    for (int i = 0; i < 4000; i++) {
        ct_buffer_print(cx, &objects, i % 9 ? "bazel-out/some/package/object%d.o\n" : "-Wl,--start-lib\nlib%d.a\n", i);
    }
    put("big", CT_CONCAT(cx, "-UCROSSTIE_SITE_FLAGS\n-Lmine\n-o\nout.o\n", objects.data, "'-Wl,-rpath,a b'\nlast.o\n"));
    ct_list command = planned("c++", "@~/big", (ct_list){0})->command;
    ASSERT(command.count > 8);
    const char *path = command.items[8] + 1;
    ASSERT_LIST(command, CT_CONCAT(cx, "/g++|-O1|-Wl,-O1|-Wl,-no-as-needed|-Wl,--no-whole-archive|-Lmine|-o|out.o|@",
                                   path, "|-Wl,-rpath,a b|last.o|-L/site"));
    ASSERT_TEXT(text_of(path), objects.data);
}

TEST(a_missing_tool_names_its_setting) {
    ASSERT_FAILS(planned("dwp", "", (ct_list){0}), CT_FAILED, "target.tools.dwp");
}

TEST(only_a_call_with_something_left_to_do_is_waited_for) {
    ASSERT(ct_plan_needs_finishing(planned_cc("-c a.c -MD -MF a.d")));
    ASSERT(ct_plan_needs_finishing(planned_cc("-c a.cu")));
    ASSERT(!ct_plan_needs_finishing(planned_cc("a.o -o a")));
    ASSERT(!ct_plan_needs_finishing(planned_cc("--version a.c")));
}

TEST(a_stale_depfile_is_to_be_removed_but_never_a_device) {
    ASSERT_TEXT(planned_cc("-c a.c -MD -MF a.d")->depfile, "a.d");
    ASSERT_TEXT(planned_cc("-c a.cu -MD -MF a.d")->depfile, "a.d");
    ASSERT_TEXT(planned_cc("-c a.c -MD -MF /dev/null")->depfile, NULL);
    ASSERT_TEXT(planned_cc("-c a.cu -MD -MF /dev/null")->depfile, NULL);
}

TEST(a_preprocessed_cuda_source_still_goes_to_nvcc) {
    const ct_plan *plan = planned_cc("-fpreprocessed -c a.cu");
    ASSERT_TEXT(plan->program, "/nvcc");
    ASSERT_TEXT(text_of(ct_env_get(plan->env, "CROSSTIE_NVCC_CALL")), "a.cu\n\"\"\na.cu\n-fpreprocessed\n");
}
