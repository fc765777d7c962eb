#include "repos/site_sample.h"

TEST(the_first_headers_say_which_copy_it_is) {
    install_zip("q", "2.0");
    put("p/lib/libzip.so", "");
    ct_site_search *search = sample_search();
    const ct_recipe *recipe = sample_recipe("zip", ZIP_RECIPE);
    ct_installation found = ct_installation_find(cx, &search->paths[CT_TARGET], recipe);
    ASSERT_TEXT(shown(found.library_dirs), "~/q/lib");
    ASSERT_TEXT(ct_installation_version(cx, &search->paths[CT_TARGET], &found, recipe->version), "2.0");
}

TEST(a_pc_file_on_the_path_leads_to_a_prefix_that_was_moved) {
    install_zip("p", "1.0");
    install_zip("moved", "2.0");
    put("moved/lib/pkgconfig/zip.pc", "Cflags: -I/nonexistent/include\n");
    ct_search_paths paths = sample_search()->paths[CT_TARGET];
    paths.pkg_config_path = CT_LIST(in_scratch("moved/lib/pkgconfig"));
    ASSERT_TEXT(ct_installation_find(cx, &paths, sample_recipe("zip", ZIP_RECIPE)).prefix, in_scratch("moved"));
}

TEST(headers_may_be_in_a_subfolder) {
    put("p/include/zip16/zip.h", "");
    const ct_recipe *recipe = sample_recipe("zip", ZIP_RECIPE "subfolders: 'zip*'");
    ct_installation found = ct_installation_find(cx, &sample_search()->paths[CT_TARGET], recipe);
    ASSERT_TEXT(found.include_dir, in_scratch("p/include/zip16"));
    ASSERT_TEXT(found.prefix, in_scratch("p"));
}
