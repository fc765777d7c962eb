#include "bazel/own_server.h"
#include "unit.h"

TEST(a_profile_gives_the_registry_files_that_bazel_asked_for) {
    const ct_own_server *server = ct_own_server_make(cx, CT_LIST(CT_CONCAT(cx, "TMPDIR=", scratch)));
    put(CT_CONCAT(cx, server->records.dir, "/2.json"),
        "{\"traceEvents\": [\n{\"name\":\"download file: https://r/modules/a/1/source.json\"},\n{\"name\":\"other\"},\n"
        "{\"name\":\"download file: file:///a\\u003db/bazel_registry.json\"}]}");
    ASSERT_LIST(ct_own_server_registry_reads(cx, server, 1), "");
    ASSERT_LIST(ct_own_server_registry_reads(cx, server, 2),
                "https://r/modules/a/1/source.json|file:///a=b/bazel_registry.json");
}
