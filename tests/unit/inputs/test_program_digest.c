#include "unit.h"

#include "inputs/program_digest.h"

static const char *digest_of_cc(void) {
    ct_inputs inputs = {.start_dir = scratch};
    return ct_program_digest(cx, (ct_lookup){.inputs = &inputs, .path = in_scratch("bin")}, "cc");
}

/* In the body of the script cc, ~ is the scratch directory. */
static bool covers(const char *body, void (*write)(const char *, const char *), const char *file) {
    put_script("cc", expanded(body));
    write(file, "one");
    const char *before = digest_of_cc();
    write(file, "two");
    return !ct_equal(digest_of_cc(), before);
}

TEST(a_scripts_digest_covers_what_it_runs_and_sources) {
    ASSERT(covers("REAL='~/bin/real'", put_script, "bin/real"));
    ASSERT(covers("exec real \"$@\"", put_script, "bin/real"));
    ASSERT(covers(". ~/setup", put, "setup"));
    put_script("bin/middle", "exec real");
    ASSERT(covers("exec middle", put_script, "bin/real"));
}

TEST(a_scripts_digest_leaves_out_its_log) { ASSERT(!covers("echo >> ~/log", put, "log")); }

TEST(a_script_that_names_itself_still_has_a_digest) { ASSERT(covers("~/cc; . ~/setup", put, "setup")); }
