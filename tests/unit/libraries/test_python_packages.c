#include "repos/site_sample.h"

static ct_python_packages packages(void) {
    put("a/Absl_Py-1.4.0.dist-info/RECORD", "");
    put("a/six.py", "");
    put("b/absl_py-2.0.0-py3.11.egg-info", "");
    return ct_python_packages_in(cx, CT_NEW(cx, ct_inputs), CT_LIST(in_scratch("a"), in_scratch("b")));
}

TEST(a_package_is_known_by_any_spelling_and_the_first_folder_wins) {
    ct_python_packages found = packages();
    ASSERT_TEXT(ct_python_package_version(cx, &found, "absl-py"), "1.4.0");
    ASSERT_TEXT(ct_python_package_version(cx, &found, "six"), "");
    ASSERT_TEXT(ct_python_package_version(cx, &found, "numpy"), NULL);
}

TEST(a_lock_file_is_compared_with_what_is_installed) {
    ct_python_packages found = packages();
    ASSERT_LIST(ct_python_lock_differences(cx, &found, "# six==0\nabsl-py[x]==2.1 \\\r\n  --hash=a\nnumpy==1\nsix==1"),
                "absl-py 1.4.0, not 2.1");
}
