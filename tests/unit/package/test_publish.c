#include "unit.h"

#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "inputs/freshness.h"
#include "model/names.h"
#include "package/locks.h"
#include "package/publish.h"

#define ID "00000000-0000-0000-0000-00000000000"

static ct_inputs inputs;

/* The generation gen-N, with the components cc-N and key-N. */
static bool publish(const char *number) {
    ct_tree component = {.name = CT_CONCAT(cx, "cc-" ID, number)};
    ct_tree_add(cx, &component, "file", CT_TEXT_FILE, number);
    ct_package package = {.generation.name = CT_CONCAT(cx, "gen-" ID, number)};
    CT_PUSH(cx, &package.components, component);
    ct_tree key = {.name = CT_CONCAT(cx, "key-" ID, number)};
    ct_tree_add(cx, &key, "key", CT_TEXT_FILE, number);
    CT_PUSH(cx, &package.components, key);
    ct_tree_add(cx, &package.generation, CT_GENERATION_MARKER, CT_TEXT_FILE,
                CT_CONCAT(cx, component.name, "\n", key.name));
    ct_tree_add(cx, &package.generation, "bazelrc", CT_TEXT_FILE, number);
    inputs = (ct_inputs){0};
    ct_package_lock(cx, "out", package.generation.name, "it may not wait");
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
    ASSERT_LIST(named("gen-" ID), "2|3");
    ASSERT_LIST(named("cc-" ID), "2|3");
    ASSERT_LIST(named("key-" ID), "2|3");
}

TEST(a_damaged_package_is_stale_and_gets_repaired) {
    publish("1");
    ct_freshness_record(cx, "out", "request", &inputs);
    ASSERT(ct_freshness_check(cx, "out", "request").holds);
    put("out/cc-" ID "1/file", "damaged");
    ASSERT(!ct_freshness_check(cx, "out", "request").holds);
    ASSERT(publish("1"));
    ASSERT_TEXT(text_of("out/cc-" ID "1/file"), "1");
    ASSERT_TEXT(text_of("out/kept/.../cc-" ID "1/file"), "damaged");
    ASSERT_HAS(ct_list_first(notes_so_far()), "that is now in out/kept/");
}

TEST(a_copy_that_followed_symlinks_gets_them_back) {
    publish("1");
    unlink("out/bazelrc");
    put("out/bazelrc", "1");
    ASSERT(publish("2"));
    ASSERT_TEXT(ct_path_link(cx, "out/bazelrc"), "current/bazelrc");
}

TEST(the_users_files_stay_whatever_they_are_called) {
    publish("1");
    ct_list paths = words(
        "out/gen-docs.sh out/cc-config/a.bzl out/py-a.txt out/key-a out/draft-a out/check-1-a out/.../a/b out/.gitignore");
    CT_EACH(path, paths) {
        put(path, "mine");
    }
    ASSERT(publish("2") && publish("3") && publish("4"));
    CT_EACH(path, paths) {
        ASSERT_TEXT(text_of(path), "mine");
    }
    ASSERT(!ct_path_exists("out/kept"));
}

TEST(a_file_that_was_written_through_our_symlinks_outlives_its_generation) {
    publish("1");
    put("out/current/mine", "added");
    put("out/bazelrc", "edited");
    ASSERT(publish("2") && publish("3"));
    ASSERT_LIST(sorted(ct_dir_list(cx, "out/kept/.../gen-" ID "1")), "bazelrc|mine");
    ASSERT_TEXT(text_of("out/kept/.../gen-" ID "1/bazelrc"), "edited");
}

TEST(a_file_in_the_place_of_a_symlink_stops_the_generation) {
    publish("1");
    ct_list names = words("BUILD.bazel bazelrc bin/my-cc toolchain.yaml previous/a");
    CT_EACH(name, names) {
        const char *path = ct_path_join(cx, "out", name),
                   *top = CT_CONCAT(cx, "out/", ct_list_first(ct_list_split(cx, name, "/")));
        unlink(top);
        put(path, "mine");
        ASSERT_FAILS(publish("2"), CT_BAD_INPUT, CT_CONCAT(cx, top, " is not crosstie's"));
        ASSERT_TEXT(text_of(path), "mine");
        ASSERT_TEXT(ct_path_link(cx, "out/current"), "gen-" ID "1");
        ct_tree_remove(top);
    }
}

TEST(no_other_generation_is_published_while_one_is_in_use) {
    publish("1");
    ct_package_end_use();
    int ready[2];
    char byte;
    ASSERT(pipe(ready) == 0);
    pid_t user = fork();
    if (user == 0) {
        ct_package_use(cx, "out");
        close(ready[1]);
        alarm(60);
        pause();
    }
    close(ready[1]);
    ASSERT(user > 0 && read(ready[0], &byte, 1) == 0);
    ASSERT(!publish("1"));
    ASSERT_FAILS(publish("2"), CT_FAILED, "with other settings\n  it may not wait");
    ASSERT(kill(user, SIGKILL) == 0 && waitpid(user, NULL, 0) == user);
    ASSERT(publish("2"));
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
    ASSERT_LIST(named("cc-" ID), "1|2|3");
    ASSERT_INT(named(".crosstie-scratch-").count, 1);

    close(done[1]);
    ASSERT(waitpid(holder, NULL, 0) == holder);
    put("out/" CT_DRAFT_PREFIX "killed/file", "");
    publish("3");
    ASSERT_LIST(named("cc-" ID), "2|3");
    ASSERT_INT(named(".crosstie-").count + named(CT_DRAFT_PREFIX).count, 0);
}
