#include "unit.h"

#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "inputs/freshness.h"
#include "model/names.h"
#include "package/publish.h"

static ct_inputs inputs;

/* The generation gen-N, with the one component cc-N. */
static bool publish(const char *number) {
    ct_tree component = {.name = CT_CONCAT(cx, "cc-", number)};
    ct_tree_add(cx, &component, "file", CT_TEXT_FILE, number);
    ct_package package = {.generation.name = CT_CONCAT(cx, "gen-", number)};
    CT_PUSH(cx, &package.components, component);
    ct_tree_add(cx, &package.generation, CT_GENERATION_MARKER, CT_TEXT_FILE, component.name);
    ct_tree_add(cx, &package.generation, "bazelrc", CT_TEXT_FILE, number);
    inputs = (ct_inputs){0};
    ct_package_lock(cx, "out");
    return ct_package_publish(cx, &inputs, "out", &package);
}

static ct_list named(const char *prefix) {
    ct_list names = ct_dir_list(cx, "out"), found = {0};
    CT_EACH(name, names) {
        ct_list_add_optional(cx, &found, ct_skip_prefix(name, prefix));
    }
    return sorted(found);
}

TEST(a_package_keeps_its_last_two_generations) {
    ASSERT(publish("1") && publish("2") && publish("3"));
    ASSERT(!publish("3"));
    ASSERT_TEXT(text_of("out/bazelrc"), "3");
    ASSERT_LIST(named("gen-"), "2|3");
    ASSERT_LIST(named("cc-"), "2|3");
}

TEST(a_damaged_package_is_stale_and_gets_repaired) {
    publish("1");
    ct_freshness_record(cx, "out", "request", &inputs);
    ASSERT(ct_freshness_check(cx, "out", "request").holds);
    put("out/cc-1/file", "damaged");
    ASSERT(!ct_freshness_check(cx, "out", "request").holds);
    ASSERT(publish("1"));
    ASSERT_TEXT(text_of("out/cc-1/file"), "1");
    ct_tree_remove("out/bin");
    put("out/bin/cc", "as a copy that followed symlinks has it");
    ASSERT(publish("1"));
    ASSERT_TEXT(ct_path_link(cx, "out/bin"), "current/bin");
}

TEST(another_process_keeps_its_generation_and_scratch_while_it_lives) {
    publish("1");
    int ready[2], done[2];
    char byte;
    ASSERT(pipe(ready) == 0 && pipe(done) == 0);
    pid_t holder = fork();
    if (holder == 0) {
        ct_package_hold(cx, "out");
        ct_package_make_scratch(cx, "out");
        close(ready[1]);
        close(done[1]);
        _exit((int)read(done[0], &byte, 1));
    }
    close(ready[1]);
    ASSERT(holder > 0 && read(ready[0], &byte, 1) == 0);
    publish("2");
    publish("3");
    ASSERT_LIST(named("cc-"), "1|2|3");
    ASSERT_INT(named("check-").count, 1);

    close(done[1]);
    ASSERT(waitpid(holder, NULL, 0) == holder);
    put("out/draft-killed/file", "");
    publish("3");
    ASSERT_LIST(named("cc-"), "2|3");
    ASSERT_INT(named("check-").count + named("draft-").count, 0);
}
