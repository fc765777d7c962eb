#include "repos/site_sample.h"

static ct_link_units *units_of(bool is_static) {
    install_zip("p", "1.0");
    const ct_search_paths *paths = &sample_search()->paths[CT_TARGET];
    ct_link_units *units = CT_NEW(cx, ct_link_units);
    *units = (ct_link_units){paths, ct_installation_find(cx, paths, sample_recipe("zip", ZIP_RECIPE)),
                             .is_static = is_static};
    return units;
}

static const ct_link_unit *zip_from(const char *pc, bool is_static) {
    put("p/lib/pkgconfig/zip.pc", pc);
    return ct_link_unit_of_pc(cx, units_of(is_static), "zip");
}

TEST(a_pc_file_gives_paths_and_its_requires_are_deps) {
    put("q/lib/pkgconfig/crc.pc", "Version: 2\nLibs: -lcrc");
    put("q/lib/libcrc.so", "");
    const ct_link_unit *unit = zip_from("Cflags: -D A=1\nLibs: -L/gone -lzip -lm\nRequires: crc >= 2", false);
    ASSERT_LIST(unit->defines, "A=1");
    ASSERT_TEXT(shown(unit->linkopts), "~/p/lib/libzip.so|-lm");
    ASSERT_TEXT(shown(unit->deps.items[0]->linkopts), "~/q/lib/libcrc.so");
    ASSERT_HAS(zip_from("Requires: crc > 2", false)->failure, "requires crc > 2, and ");
    ASSERT_HAS(zip_from("Requires: gone", false)->failure, "there is no gone.pc in ");
    ASSERT_HAS(zip_from("Libs: -lgone", false)->failure, "there is no libgone.so or libgone.a in ");
}

TEST(static_linking_takes_the_archive_and_its_private_libraries) {
    const char *pc = "Libs: -lzip\nLibs.private: -lm";
    ASSERT_HAS(zip_from(pc, true)->failure, "there is no libzip.a");
    put("p/lib/libzip.a", "");
    ASSERT_TEXT(shown(zip_from(pc, true)->linkopts), "~/p/lib/libzip.a|-lm");
}

TEST(a_library_that_the_loader_does_not_know_gets_an_rpath) {
    put("r/libfar.so", "");
    const ct_link_unit *unit = zip_from("Libs: -L${pcfiledir}/../../../r -lfar", false);
    ASSERT_TEXT(shown(unit->linkopts), "~/r/libfar.so|-Wl,-rpath,~/r");
    ASSERT_TEXT(shown(unit->library_dirs), "~/r");
}

TEST(a_cycle_in_requires_is_named) {
    put("p/lib/pkgconfig/crc.pc", "Requires: zip");
    ASSERT_FAILS(zip_from("Requires: crc", false), CT_BAD_INPUT, "cycle in its Requires\n  zip -> crc -> zip");
}

TEST(a_file_may_require_itself) {
    const ct_link_unit *unit = zip_from("Requires: zip = 1.0\nLibs: -lzip", false);
    ASSERT(!unit->failure && !unit->deps.count);
}

TEST(without_pc_files_a_set_links_as_a_group_from_its_own_prefix) {
    put("p/lib/libzip_extra.so", "");
    put("q/lib/libother.so", "");
    ASSERT_TEXT(shown(ct_link_unit_of_libraries(cx, units_of(false), CT_LIST("zip*"))->linkopts),
                "-Wl,--push-state,--as-needed,--start-group|~/p/lib/libzip.so|~/p/lib/libzip_extra.so|"
                "-Wl,--end-group,--pop-state");
    ASSERT_HAS(ct_link_unit_of_libraries(cx, units_of(false), CT_LIST("other"))->failure, "no libother.so");
}
