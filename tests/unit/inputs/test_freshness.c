#include "unit.h"

#include <sys/stat.h>

#include "base/file.h"
#include "inputs/freshness.h"

static ct_inputs inputs;

static bool holds(void) { return ct_freshness_check(cx, scratch, "request").holds; }

static void record(void) {
    ct_freshness_record(cx, scratch, "request", &inputs);
    inputs = (ct_inputs){0};
    ASSERT(holds());
}

TEST(a_record_holds_until_a_watched_file_changes) {
    const char *odd = "it's a \"b\"\n\\c";
    put(odd, "one");
    ct_inputs_watch(cx, &inputs, odd);
    record();
    put("unwatched", "");
    ASSERT(holds());
    ASSERT(!ct_freshness_check(cx, scratch, "another request").holds);
    put(odd, "longer");
    ASSERT(!holds());
}

TEST(a_watch_on_the_type_ignores_contents) {
    put("dir/tool", "");
    ct_inputs_is_dir(cx, &inputs, "dir");
    ct_inputs_is_program(cx, &inputs, "dir/tool");
    record();
    put("dir/new", "");
    put("dir/tool", "changed");
    ASSERT(holds());
    ASSERT(chmod("dir/tool", 0700) == 0);
    ASSERT(!holds());
}

TEST(a_symlink_that_leads_elsewhere_is_a_change) {
    put("1.0/file", "");
    put("2.0/file", "");
    ct_file_symlink(cx, "1.0", "current");
    ct_inputs_real(cx, &inputs, "current/file");
    record();
    ct_tree_remove("current");
    ct_file_symlink(cx, "2.0", "current");
    ASSERT(!holds());
}

TEST(a_record_that_is_absent_or_cut_short_never_holds) {
    ASSERT(!holds());
    ct_inputs_watch(cx, &inputs, "a");
    ct_inputs_exists(cx, &inputs, "b");
    record();
    const char *whole = text_of(".inputs");
    for (size_t length = 0; length < strlen(whole) - 1; length++) {
        put(".inputs", ct_copy(cx, whole, length));
        ASSERT(!holds());
    }
}

static const char *request(const char *env, const char *arguments) {
    return ct_freshness_request(cx, items_of(env), items_of(arguments));
}

TEST(a_request_ignores_only_what_the_shell_itself_changes) {
    const char *first = request("A=1|B=2", "x|y");
    ASSERT_TEXT(request("B=2|PWD=/a|OLDPWD=/b|SHLVL=2|_=c|A=1", "x|y"), first);
    ASSERT(!ct_equal(request("A=1|B=3", "x|y"), first));
    ASSERT(!ct_equal(request("A=1|B=2", "y|x"), first));
    ASSERT(!ct_equal(request("A=1|B=2", "x y"), first));
}
