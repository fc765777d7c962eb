#include "bundle/lockfile.h"
#include "unit.h"

TEST(a_lockfile_gives_registry_files_and_what_extensions_read) {
    ct_lockfile lockfile = ct_lockfile_parse(cx, "{\n  \"lockFileVersion\": 13,\n  \"registryFileHashes\": {\n"
                                                 "    \"https://r/modules/a/1/MODULE.bazel\": \"ab\",\n"
                                                 "    \"https://r/modules/b/1/MODULE.bazel\": \"not found\"\n  },\n"
                                                 "  \"envVariables\": {\n    \"OLD\": null\n  },\n"
                                                 "  \"recordedFileInputs\": {\n    \"@@//a/b.txt\": \"1\",\n"
                                                 "    \"@@other~//c\": \"1\"\n  },\n  \"name\": \"x\",\n"
                                                 "  \"recordedInputs\": [\n    \"ENV:NEW \\\\0\"\n  ]\n}\n");
    ASSERT_TEXT(lockfile.version, "13");
    ASSERT_LIST(lockfile.registry_urls, "https://r/modules/a/1/MODULE.bazel");
    ASSERT_LIST(lockfile.hashes, "ab");
    ASSERT_LIST(lockfile.inputs.variables, "OLD|NEW");
    ASSERT_LIST(lockfile.inputs.files, "//a/b.txt|other~//c");
}
