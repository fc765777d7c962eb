/* The whole of watch/, through the keys that it gives to real files. */
#include "unit.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/notes.h"
#include "base/path.h"
#include "model/names.h"
#include "watch/site_keys.h"

static ct_groups groups;
static ct_caches caches;
static ct_toolchain toolchain;
static ct_site_keys keys;
static const char *said;

static void use_checkout(const char *name) {
    caches.package_dir = in_scratch(name);
    put(ct_path_join(cx, caches.package_dir, CT_PACKAGE_MARKER), "");
}

/* Another machine with the same site shares only the disk cache. */
static void use_machine(const char *name) {
    use_checkout(CT_CONCAT(cx, name, "/package"));
    caches.stat_cache_dir = in_scratch(CT_CONCAT(cx, name, "/stat-cache"));
    caches.trust_dirs =
        ct_list_copy(cx, CT_LIST(in_scratch(CT_CONCAT(cx, name, "/builds")), in_scratch("disk/builds")));
}

/* The roots first/ and second/. */
static void watch(enum ct_root_kind kind) {
    ct_roots_builder builder = {.inputs = CT_NEW(cx, ct_inputs), .workspace_root = in_scratch("workspace")};
    ct_roots_add_all(cx, &builder, kind, CT_LIST(in_scratch("first"), in_scratch("second")));
    builder.roots.hidden = ct_list_copy(cx, CT_LIST("llvm", "google/protobuf"));
    groups.of[CT_TARGET_HEADERS] = builder.roots;
    use_machine("here");
}

static const char *key(void) {
    keys = ct_site_keys_compute(cx, &(ct_watched_site){groups, caches, &toolchain,
                                                       .build = {in_scratch("workspace"), .rc = CT_NEW(cx, ct_rc)}});
    ct_site_keys_save(cx, &keys);
    said = ct_replace(cx, ct_list_join(cx, ct_notes_take(cx), "\n"), CT_CONCAT(cx, scratch, "/"), "");
    return keys.watched.keys[CT_TARGET_HEADERS];
}

/* Until the stat cache trusts what was written so far. */
static void let_settle(void) { nanosleep(&(struct timespec){.tv_nsec = 70 * 1000 * 1000}, NULL); }

#define ASSERT_KEEPS(statement)                                                                                        \
    do {                                                                                                               \
        const char *before = key();                                                                                    \
        statement;                                                                                                     \
        const char *after = key();                                                                                     \
        ASSERT_TEXT(said, "");                                                                                         \
        ASSERT_TEXT(after, before);                                                                                    \
    } while (0)

#define ASSERT_RENEWS(statement, cause)                                                                                \
    do {                                                                                                               \
        const char *before = key();                                                                                    \
        statement;                                                                                                     \
        ASSERT(!ct_equal(key(), before));                                                                              \
        ASSERT_HAS(said, cause);                                                                                       \
    } while (0)

static void turn_link(const char *target, const char *path) {
    unlink(path);
    ct_dir_make(cx, ct_path_parent(cx, path));
    ct_file_symlink(cx, target, path);
}

static void put_dated(const char *path, const char *text) {
    put(path, text);
    ASSERT_INT(utimensat(AT_FDCWD, path, (struct timespec[]){{.tv_sec = 1}, {.tv_sec = 1}}, 0), 0);
}

TEST(a_change_that_keeps_size_and_date_is_noticed) {
    watch(CT_HEADER_TREE);
    put_dated("first/deep/a.h", "1");
    let_settle();
    ASSERT_RENEWS(put_dated("first/deep/a.h", "2"), "first/deep/a.h has changed: compiles run again");
    ASSERT_RENEWS(put_dated("first/deep/a.h", "3"), "first/deep/a.h has changed");
    ASSERT_RENEWS(unlink("first/deep/a.h"), "first/deep/a.h is gone");
}

TEST(the_same_bytes_keep_the_key_and_get_it_back) {
    watch(CT_HEADER_TREE);
    put("first/a.h", "1");
    put("first/b.h", "1");
    const char *first = key();
    ASSERT_KEEPS((ct_tree_remove("first"), put("first/b.h", "1"), put_dated("first/a.h", "1")));
    ASSERT_RENEWS((put("first/a.h", "2"), put("first/b.h", "2")), "first/a.h has changed (and 1 more)");
    put("first/a.h", "1");
    put("first/b.h", "1");
    ASSERT_TEXT(key(), first);
}

TEST(symlinks_count_by_what_they_lead_to) {
    put("v1/a.h", "1");
    put("v1-again/a.h", "1");
    put("v2/a.h", "2");
    turn_link("v1", "first");
    turn_link("../hop", "second/lib");
    turn_link("v1", "hop");
    watch(CT_HEADER_TREE);
    let_settle();
    ASSERT_KEEPS(turn_link("v1-again", "first"));
    ASSERT_RENEWS(turn_link("v2", "first"), "first/a.h has changed");
    ASSERT_RENEWS(turn_link("v2", "hop"), "second/lib/a.h has changed");
}

TEST(a_named_file_may_be_a_symlink_into_a_watched_directory) {
    put("first/v1.ld", "1");
    put("first/v2.ld", "2");
    turn_link("first/v1.ld", "current.ld");
    ct_roots_builder builder = {.inputs = CT_NEW(cx, ct_inputs), .workspace_root = in_scratch("workspace")};
    ct_roots_add(cx, &builder, CT_LIBRARY_DIR_ROOT, in_scratch("first"));
    ct_roots_add(cx, &builder, CT_SINGLE_FILE, in_scratch("current.ld"));
    groups.of[CT_TARGET_HEADERS] = builder.roots;
    use_machine("here");
    ASSERT_RENEWS(turn_link("first/v2.ld", "current.ld"), "current.ld has changed");
}

TEST(a_dangling_symlink_that_comes_alive_is_noticed) {
    watch(CT_HEADER_TREE);
    put("second/a.h", "1");
    turn_link("../later.h", "first/a.h");
    let_settle();
    ASSERT_RENEWS(put("later.h", "2"), "first/a.h is new");
}

TEST(a_new_file_counts_since_code_can_test_for_it) {
    watch(CT_HEADER_TREE);
    const char *without = key();
    ASSERT_RENEWS(put("second/tbb/tbb.h", ""), "second/tbb/tbb.h is new: compiles run again");
    unlink("second/tbb/tbb.h");
    ASSERT_TEXT(key(), without);
}

TEST(hidden_families_are_not_watched) {
    watch(CT_HEADER_TREE);
    put("second/llvm/a.h", "14");
    put("second/google/other.h", "");
    ASSERT_KEEPS((put("first/llvm/a.h", "19"), put("second/llvm/a.h", "15"), put("second/google/protobuf/a.h", "")));
    ASSERT_KEEPS((ct_tree_remove("second/llvm"), ct_tree_remove("second/google/protobuf")));
    ASSERT_RENEWS(put("second/google/other.h", "2"), "second/google/other.h has changed");
}

TEST(the_folders_under_a_library_folder_do_not_count) {
    watch(CT_LIBRARY_DIR_ROOT);
    put("second/liba.so", "");
    ASSERT_KEEPS(put("second/python3/site.py", "no linker looks here"));
    ASSERT_RENEWS(put("second/libb.so", ""), "second/libb.so is new");
}

static void put_program(const char *path, const char *text) {
    put(path, text);
    ASSERT_INT(chmod(path, 0755), 0);
}

TEST(on_path_only_programs_count_with_what_they_plainly_run) {
    watch(CT_PROGRAM_DIR);
    put_program("libexec/real", "1");
    put_program("first/gen", CT_CONCAT(cx, "#!/bin/sh\nexec ", in_scratch("libexec/real")));
    ASSERT_KEEPS((put("first/notes", "1"), put_program("first/sub/deeper", "")));
    let_settle();
    ASSERT_RENEWS(chmod("first/notes", 0755), "first/notes is new");
    ASSERT_RENEWS(put("libexec/real", "2"), "libexec/real has changed");
}

TEST(what_a_program_on_path_reads_counts_also_beside_it) {
    watch(CT_PROGRAM_DIR);
    put("first/env.sh", "A=1");
    put_program("first/gen", CT_CONCAT(cx, "#!/bin/sh\n. ", in_scratch("first/env.sh")));
    ASSERT_RENEWS(put("first/env.sh", "A=2"), "first/env.sh has changed");
}

TEST(a_generated_program_that_path_leads_to_does_not_count) {
    watch(CT_PROGRAM_DIR);
    turn_link("../here/package/gen-1/bin/bazel", "first/bazel");
    ASSERT_KEEPS(put_program("here/package/gen-1/bin/bazel", "1"));
}

TEST(what_a_compiler_script_would_run_counts) {
    watch(CT_HEADER_TREE);
    put("flags", "-DA");
    put_program("cc",
                CT_CONCAT(cx, "#!/bin/sh\nread flags <", in_scratch("flags"), "\necho \" cc1 $flags $TMPDIR/$$.s\""));
    toolchain.target.c = (ct_driver){ct_list_copy(cx, CT_LIST(in_scratch("cc"))), .traits = CT_TRAIT_INDIRECT};
    ASSERT_KEEPS((void)0);
    ASSERT_RENEWS(put("flags", "-DB"), "what cc runs has changed");
}

TEST(what_a_linker_script_names_is_watched) {
    watch(CT_LIBRARY_DIR_ROOT);
    put("elsewhere/real.so.1", "1");
    put("first/liba.so", CT_CONCAT(cx, "/* GNU ld */ GROUP(AS_NEEDED(", in_scratch("elsewhere/real.so.1"), "))"));
    let_settle();
    ASSERT_RENEWS(put("elsewhere/real.so.1", "2"), "elsewhere/real.so.1 has changed");
}

TEST(a_linker_scripts_paths_may_start_from_itself_or_from_a_sysroot) {
    watch(CT_LIBRARY_DIR_ROOT);
    put("first/sub/near.a", "1");
    put("opt/in-sysroot.a", "1");
    put("first/liba.so", "INPUT(sub/near.a /opt/in-sysroot.a)");
    ASSERT_RENEWS(put("first/sub/near.a", "2"), "first/sub/near.a has changed");
    ASSERT_RENEWS(put("opt/in-sysroot.a", "2"), "opt/in-sysroot.a has changed");
}

TEST(the_loaders_builds_for_a_cpu_are_watched) {
    watch(CT_LIBRARY_DIR_ROOT);
    put("first/liba.so", "");
    ASSERT_RENEWS(put("first/glibc-hwcaps/x86-64-v2/liba.so", "1"), "x86-64-v2/liba.so is new");
    ASSERT_RENEWS(put("first/glibc-hwcaps/x86-64-v2/liba.so", "2"), "x86-64-v2/liba.so has changed");
}

TEST(a_symlink_to_its_own_directory_counts) {
    watch(CT_HEADER_TREE);
    put("first/a.h", "");
    ASSERT_RENEWS(turn_link(".", "first/again"), "first/again/. is new");
    ASSERT_RENEWS(unlink("first/again"), "first/again/. is gone");
}

TEST(modules_count_and_their_bytecode_does_not) {
    watch(CT_MODULE_TREE);
    put("first/a.py", "");
    ASSERT_KEEPS(put("first/__pycache__/a.cpython-311.pyc", ""));
    ASSERT_RENEWS(put("second", "PK"), "second is new");
}

TEST(two_machines_agree_on_a_key) {
    watch(CT_HEADER_TREE);
    put("first/a.h", "");
    const char *first = key();
    use_machine("there");
    ASSERT_TEXT(key(), first);
}

/* Starts a build on a site that has long been as it is. Returns its key. */
static const char *begin(bool will_end) {
    let_settle();
    const char *used = key();
    ct_site_keys_begin(cx, &keys, will_end);
    return used;
}

#define ASSERT_SPOILS_BUILD(statement, path)                                                                           \
    do {                                                                                                               \
        const char *used = begin(true);                                                                                \
        statement;                                                                                                     \
        ASSERT_TEXT(ct_site_keys_end(cx, &keys), in_scratch(path));                                                    \
        ASSERT(!ct_equal(key(), used));                                                                                \
    } while (0)

TEST(a_change_during_a_build_spoils_its_key_even_if_it_is_undone) {
    put("v1/a.h", "1");
    put("v2/a.h", "2");
    put("first/sub/a.h", "1");
    turn_link("v1", "second");
    watch(CT_HEADER_TREE);
    ASSERT_SPOILS_BUILD((put("first/sub/a.h", "2"), put("first/sub/a.h", "1")), "first/sub/a.h");
    ASSERT_SPOILS_BUILD((put("first/sub/b.h", ""), unlink("first/sub/b.h")), "first/sub");
    ASSERT_SPOILS_BUILD((turn_link("v2", "second"), turn_link("v1", "second")), "second");
    ASSERT_SPOILS_BUILD(unlink("first/sub/a.h"), "first/sub/a.h");
}

TEST(a_spoiled_key_is_refused_wherever_the_disk_cache_is_shared) {
    watch(CT_HEADER_TREE);
    put("first/a.h", "1");
    const char *spoiled = key();
    ASSERT_SPOILS_BUILD(put("first/a.h", "2"), "first/a.h");
    put("first/a.h", "1");
    const char *next = key();
    ASSERT(!ct_equal(next, spoiled));
    use_machine("there");
    ASSERT_TEXT(key(), next);
}

TEST(what_no_action_reads_spoils_no_build) {
    watch(CT_MODULE_TREE);
    put("first/a.py", "1");
    const char *used = begin(true);
    put("first/__pycache__/a.pyc", "");
    put("first/llvm/a.h", "");
    ASSERT_INT(link("first/a.py", "in-another-environment.py"), 0);
    ASSERT(!ct_site_keys_end(cx, &keys));
    put("first/a.py", "1");
    ASSERT_TEXT(key(), used);
}

#define ASSERT_ONLY_DISTRUSTS(statement, path)                                                                         \
    do {                                                                                                               \
        begin(true);                                                                                                   \
        const char *used = keys.watched.keys[CT_PROGRAMS];                                                             \
        statement;                                                                                                     \
        ASSERT(!ct_site_keys_end(cx, &keys));                                                                          \
        ASSERT_HAS(ct_list_first(ct_notes_take(cx)), path " was written during the build");                            \
        key();                                                                                                         \
        ASSERT(!ct_equal(keys.watched.keys[CT_PROGRAMS], used));                                                       \
    } while (0)

TEST(everyday_work_near_path_fails_no_build_but_leaves_no_trusted_result) {
    watch(CT_HEADER_TREE);
    put_program("shims/python", "1");
    put("checkout/notes.txt", "1");
    CT_PUSH(cx, &groups.of[CT_PROGRAMS], (ct_root){CT_MODULE_TREE, .path = in_scratch("checkout")});
    CT_PUSH(cx, &groups.of[CT_PROGRAMS], (ct_root){CT_PROGRAM_DIR, .path = in_scratch("shims")});
    ASSERT_ONLY_DISTRUSTS((put("shims/.pyenv-shim", ""), unlink("shims/.pyenv-shim")), "shims");
    ASSERT_ONLY_DISTRUSTS(put("checkout/notes.txt", "2"), "notes.txt");
    begin(true);
    put("checkout/notes.txt", "3");
    put("shims/python", "2");
    ASSERT_TEXT(ct_site_keys_end(cx, &keys), in_scratch("shims/python"));
}

TEST(a_symlink_to_what_the_build_makes_fails_no_build_and_is_distrusted_if_it_differs) {
    watch(CT_PROGRAM_DIR);
    turn_link(in_scratch("base/bazel-out/bin/tool"), "first/tool");
    const char *tool = "base/bazel-out/bin/tool";
    begin(true);
    put_program(tool, "1");
    ASSERT(!ct_site_keys_end(cx, &keys));
    const char *used = begin(true);
    put_program(tool, "1");
    ASSERT(!ct_site_keys_end(cx, &keys));
    ASSERT_TEXT(begin(true), used);
    put_program(tool, "2");
    ASSERT(!ct_site_keys_end(cx, &keys));
    put_program(tool, "1");
    ASSERT(!ct_equal(key(), used));
}

TEST(a_killed_builds_key_is_kept_only_if_nothing_was_written_since) {
    watch(CT_HEADER_TREE);
    put("first/a.h", "1");
    const char *used = begin(true);
    ASSERT_TEXT(key(), used);
    put("first/a.h", "2");
    put("first/a.h", "1");
    use_machine("another checkout");
    ASSERT(!ct_equal(key(), used));
    ASSERT_HAS(said, "a build whose end crosstie did not see");
}

TEST(a_killed_builds_key_outlives_another_conda_environment) {
    watch(CT_HEADER_TREE);
    put("first/a.h", "1");
    const char *used = begin(true);
    ASSERT_INT(link("first/a.h", "in-another-environment.h"), 0);
    ASSERT_TEXT(key(), used);
    let_settle();
    ASSERT_INT(unlink("in-another-environment.h"), 0);
    ASSERT_TEXT(key(), used);
    put("first/a.h", "1");
    ASSERT(!ct_equal(key(), used));
}

TEST(a_build_that_nobody_sees_end_allows_for_a_hidden_family) {
    watch(CT_HEADER_TREE);
    put("first/a.h", "1");
    const char *used = begin(false);
    put("first/llvm/a.h", "");
    ASSERT_TEXT(key(), used);
    put("first/a.h", "1");
    ASSERT(!ct_equal(key(), used));
}

TEST(loops_and_fifos_neither_hang_nor_hide_a_change) {
    watch(CT_HEADER_TREE);
    put("first/sub/a.h", "1");
    turn_link("self", "first/self");
    turn_link(".", "first/here");
    turn_link("..", "first/sub/up");
    turn_link("/", "first/everything");
    turn_link("/dev/zero", "first/zero.h");
    ASSERT_INT(mkfifo("first/fifo.h", 0600), 0);
    ASSERT_RENEWS(put("first/sub/a.h", "2"), "first/sub/a.h has changed: ");
}

TEST(a_tree_that_is_too_deep_is_refused) {
    watch(CT_HEADER_TREE);
    const char *path = "first";
    for (int i = 0; i < 101; i++) {
        path = CT_CONCAT(cx, path, "/d");
    }
    ct_dir_make(cx, path);
    ASSERT_FAILS(key(), CT_FAILED, "first is too deep to watch");
}

static void damage_files_in(const char *dir, size_t way) {
    ct_list names = ct_dir_list(cx, dir);
    ASSERT(names.count > 0);
    CT_EACH(name, names) {
        const char *path = ct_path_join(cx, dir, name);
        ct_buffer bytes;
        ASSERT(ct_file_read(cx, path, CT_MIB, &bytes));
        size_t at = bytes.length * (way / 2) / 8;
        bytes.data[at] ^= 1;
        ct_file_write(cx, path, bytes.data, way % 2 ? at : bytes.length, O_TRUNC, 0666);
    }
}

TEST(a_damaged_stat_cache_or_memory_is_made_again) {
    watch(CT_HEADER_TREE);
    put("first/a.h", "same");
    for (size_t way = 0; way < 16; way++) {
        ASSERT_KEEPS(damage_files_in(caches.stat_cache_dir, way));
        const char *before = key();
        damage_files_in(caches.stat_cache_dir, way);
        damage_files_in(ct_path_join(cx, caches.package_dir, ".site"), way);
        put("first/a.h", ct_format(cx, "%4zu", way));
        ASSERT(!ct_equal(key(), before));
    }
}

TEST(a_stat_cache_that_cannot_be_written_is_no_error) {
    watch(CT_HEADER_TREE);
    put("a-file", "");
    put("first/a.h", "1");
    caches.stat_cache_dir = in_scratch("a-file/cache");
    ASSERT_RENEWS(put("first/a.h", "2"), "first/a.h has changed");
}

/* Root can read anything, so the test goes on as another user. */
static void become_ordinary_user(void) {
    ASSERT_INT(chmod(scratch, 0777), 0);
    if (geteuid() == 0) {
        ASSERT_INT(setuid(65534), 0);
    }
}

TEST(a_file_that_cannot_be_read_counts_as_changed_with_each_write) {
    become_ordinary_user();
    watch(CT_HEADER_TREE);
    put("first/private.h", "1");
    chmod("first/private.h", 0200);
    let_settle();
    ASSERT_KEEPS((void)0);
    ASSERT_RENEWS(put("first/private.h", "2"), "first/private.h has changed");
    put("first/unlisted/a.h", "");
    chmod("first/unlisted", 0300);
    ASSERT_FAILS(key(), CT_FAILED, "first/unlisted\n  a build can read the files in it, but you may not list them");
    chmod("first/unlisted", 0700);
}

TEST(a_file_that_changes_while_it_is_read_leaves_no_wrong_digest) {
    watch(CT_HEADER_TREE);
    enum { SIZE = 4 * CT_MIB };
    put("first/big.h", "");
    ct_file_write(cx, "first/big.h", ct_alloc(cx, SIZE), SIZE, O_TRUNC, 0666);
    pid_t writer = fork();
    if (writer == 0) {
        int file = open("first/big.h", O_WRONLY);
        for (unsigned turn = 0; pwrite(file, &turn, sizeof turn, turn % 2 ? 0 : SIZE - 4) > 0; turn++) {
            continue;
        }
        _exit(1);
    }
    for (int i = 0; i < 20; i++) {
        key();
    }
    kill(writer, SIGKILL);
    waitpid(writer, NULL, 0);
    const char *incremental = key();
    use_machine("there");
    ASSERT_TEXT(incremental, key());
}
