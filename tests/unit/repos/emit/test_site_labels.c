#include "repos/site_sample.h"

#include "repos/emit/site_labels.h"

TEST(a_pattern_is_filled_from_what_is_installed) {
    put("p/include/zip/io/file.h", "");
    put("p/lib/pkgconfig/zip_io_file.pc", "");
    put("p/lib/pkgconfig/other.pc", "");
    ct_library *library = sample_library("repositories: zip\nheaders: zip\n"
                                         "targets: {'//zip/{package}:{name}': {pkg-config: 'zip_{package}_{name}'}}");
    ASSERT_LIST(ct_site_labels(cx, library, &library->recipe->targets.items[0]), "//zip/io:file");
}

TEST(a_header_tells_which_package_has_a_label) {
    put("p/include/zip/io/internal/file.h", "");
    put("p/include/zip/net/socket.h", "");
    put("p/lib/pkgconfig/zip_file.pc", "");
    put("p/lib/pkgconfig/zip_core.pc", "");
    ct_library *library = sample_library("repositories: zip\nheaders: zip\n"
                                         "targets: {'//zip/{package}:{name}': {pkg-config: 'zip_{name}'}}");
    ASSERT_LIST(ct_site_labels(cx, library, &library->recipe->targets.items[0]),
                "//zip/io:core|//zip/io:file|//zip/io/internal:core|//zip/io/internal:file|//zip/net:core");
}
