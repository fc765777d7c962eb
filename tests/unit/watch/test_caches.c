#include "unit.h"

#include "watch/caches.h"

/* `rc_line` stands in an rc file, and `flags` on the command line. */
static ct_caches caches_for(const char *rc_line, const char *flags) {
    ct_rc rc = {0};
    CT_PUSH(cx, &rc, (ct_rc_line){"/ws/.bazelrc", 1, words(*rc_line ? rc_line : "build")});
    ct_flag_sources sources = ct_flags_in_force(cx, &rc, "/ws", "linux", "build", words(flags));
    ct_workspace workspace = {.root = "/ws", .package_dir = "/ws/package"};
    return ct_caches_find(cx, &workspace, CT_LIST("HOME=/home/a", "XDG_STATE_HOME=/state", "XDG_CACHE_HOME=/cache"),
                          sources);
}

TEST(each_disk_cache_gets_a_folder_for_distrusted_keys) {
    ASSERT_LIST(caches_for("", "").trust_dirs, "/state/crosstie/builds");
    ASSERT_TEXT(caches_for("", "").stat_cache_dir, "/cache/crosstie/stat-cache");
    ASSERT_LIST(caches_for("build --disk_cache=~/c", "--disk_cache near //a").trust_dirs,
                "/state/crosstie/builds|/home/a/c/gc/crosstie|/ws/near/gc/crosstie");
    ASSERT_LIST(caches_for("build --disk_cache=/c", "--disk_cache=").trust_dirs, "/state/crosstie/builds");
    ASSERT_LIST(caches_for("", "--disk_cache //a:b").trust_dirs, "/state/crosstie/builds");
}

TEST(a_disk_cache_counts_in_each_spelling) {
    ASSERT(!caches_for("", "").has_shared_cache);
    ASSERT(caches_for("build --disk_cache=/c", "").has_shared_cache);
    ASSERT(caches_for("", "--disk_cache").has_shared_cache);
    ASSERT(caches_for("", "--remote_cache=grpc://localhost:1").has_shared_cache);
}

TEST(a_remote_cache_counts_unless_it_is_surely_off) {
    ASSERT(!caches_for("build --disk_cache=/c", "").has_remote_cache);
    ASSERT(caches_for("", "--remote_executor grpc://localhost:1").has_remote_cache);
    ASSERT(caches_for("build --remote_cache=grpc://localhost:1", "").has_remote_cache);
    ASSERT(!caches_for("build --remote_cache=grpc://localhost:1", "--remote_cache=").has_remote_cache);
    ASSERT(caches_for("build:ci --remote_cache=grpc://localhost:1", "--remote_cache= --config=ci").has_remote_cache);
    ASSERT(!caches_for("build:ci --remote_cache=grpc://localhost:1", "--config=ci --remote_cache=").has_remote_cache);
}
