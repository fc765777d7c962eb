#include "unit.h"

#include "compdb/unbuilt.h"

static const char *fragment(int id, const char *name, int parent) {
    return ct_format(cx,
                     "artifacts {\n  id: %d\n  path_fragment_id: %d\n}\n"
                     "path_fragments {\n  id: %d\n  label: \"%s\"\n  parent_id: %d\n}\n",
                     id, id, id, name, parent);
}

TEST(only_missing_code_of_the_entries_configurations_is_named) {
    put("bazel-out/k8/built.h", "");
    const char *action = "actions {\n  target_id: 1\n  output_ids: 4\n  output_ids: 5\n  output_ids: 6\n"
                         "  output_ids: 7\n}\ntargets {\n  id: 1\n  label: \"//:g\"\n}\n";
    put("answer", CT_CONCAT(cx, action, fragment(1, "bazel-out", 0), fragment(2, "k8", 1), fragment(3, "other", 1),
                            fragment(4, "a.pb.h", 2), fragment(5, "built.h", 2), fragment(6, "notes.txt", 2),
                            fragment(7, "a.pb.h", 3)));
    ct_map output_dirs = {0};
    ct_map_add_key(cx, &output_dirs, "bazel-out/k8");
    FILE *answer = fopen("answer", "r");
    ASSERT_LIST(ct_unbuilt_files(cx, answer, &(ct_build_dirs){.exec_root = scratch}, &output_dirs),
                "bazel-out/k8/a.pb.h, from //:g");
    fclose(answer);
}
