#include "bazel/conda_launcher.h"
#include "unit.h"

TEST(condas_script_gives_way_to_the_bazel_behind_it) {
    put("env/bin/bazel", "#!/bin/bash\n  $PREFIX_DIR/bin/bazel-real --output_user_root ${PREFIX_DIR}/share/bazel $*\n");
    const char *script = in_scratch("env/bin/bazel"), *real = in_scratch("env/bin/bazel-real");
    ASSERT_LIST(ct_bazel_past_conda(cx, CT_LIST(script, "mod", "", "a b")),
                CT_CONCAT(cx, real, "|--output_user_root=", in_scratch("env/share/bazel"), "|mod||a b"));
    ASSERT_LIST(ct_bazel_past_conda(cx, CT_LIST(script, "--output_user_root=/mine", "info")),
                CT_CONCAT(cx, real, "|--output_user_root=/mine|info"));
    put("env/bin/bazel", "$PREFIX_DIR/bin/bazel-real --batch --output_user_root ${PREFIX_DIR}/share/bazel $*\n");
    ASSERT_TEXT(ct_bazel_past_conda(cx, CT_LIST(script, "info")).items[1], "--batch");
}

TEST(any_other_bazel_stays) {
    put("bin/bazel", "#!/bin/sh\nexec bazel-real \"$@\"\n");
    put("bin/bazel-real", "");
    ASSERT_LIST(ct_bazel_past_conda(cx, CT_LIST("bin/bazel", "info")), "bin/bazel|info");
}
