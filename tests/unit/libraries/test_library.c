#include "repos/site_sample.h"

#define WITH_PROGRAM                                                                                                   \
    "repositories: zip\nheaders: zip.h\nversion: {header: zip.h, macro: ZIP_VERSION, program: zipc}\n"                 \
    "targets: {'//:zip': headers}"

TEST(a_library_needs_its_headers_and_its_first_target) {
    ASSERT_HAS(sample_library(ZIP_RECIPE)->missing, "there is no zip.h in ");
    put("p/include/zip.h", "");
    ASSERT_HAS(sample_library(ZIP_RECIPE)->missing, "there is no libzip.so or libzip.a in ");
    install_zip("p", "1.0");
    ASSERT_TEXT(sample_library(ZIP_RECIPE)->missing, NULL);
}

TEST(a_generator_must_match_its_headers) {
    install_zip("q", "1.2");
    put_script("p/bin/zipc", "echo zipc 1.3");
    ASSERT_HAS(sample_library(WITH_PROGRAM)->fault, "p/bin/zipc is 1.3, but the headers in ");
    put_script("q/bin/zipc", "echo zipc 1.2");
    ASSERT_TEXT(sample_library(WITH_PROGRAM)->fault, NULL);
    put_script("q/bin/zipc", "exit 127");
    ASSERT_HAS(sample_library(WITH_PROGRAM)->fault, "does not run");
}
