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

TEST(each_file_of_a_cycle_gives_all_of_it) {
    put("p/lib/pkgconfig/crc.pc", "Requires: zip\nLibs: -lm");
    put("p/lib/pkgconfig/zip.pc", "Requires: crc\nLibs: -lzip");
    ct_link_units *units = units_of(false);
    const ct_link_unit *zip = ct_link_unit_of_pc(cx, units, "zip");
    ASSERT_LIST(zip->deps.items[0]->linkopts, "-lm");
    ASSERT(!zip->deps.items[0]->deps.count && ct_link_unit_of_pc(cx, units, "crc") == zip);
}

TEST(a_private_requirement_of_a_shared_library_gives_only_its_cflags) {
    put("q/lib/pkgconfig/crc.pc", "Cflags: -DCRC -include crc.h\nLibs: -lgone");
    const ct_link_unit *unit = zip_from("Requires.private: crc, absent\nLibs: -lzip", false);
    ASSERT(!unit->failure && unit->deps.count == 1 && !unit->deps.items[0]->linkopts.count);
    ASSERT_LIST(unit->deps.items[0]->defines, "CRC");
    ASSERT_LIST(unit->deps.items[0]->cflags, "-include\ncrc.h");
}

TEST(a_requirement_may_be_provided_and_a_library_named_by_its_file) {
    put("q/lib/pkgconfig/crc.pc", "Version: 9\nProvides: sum = 2\nLibs: -l:libcrc.so.9");
    put("q/lib/libcrc.so.9", "");
    ASSERT_TEXT(shown(zip_from("Requires: sum < 3", false)->deps.items[0]->linkopts), "~/q/lib/libcrc.so.9");
    ASSERT_HAS(zip_from("Requires: sum > 3", false)->failure, "crc.pc is 2");
}

TEST(a_broken_file_fails_only_what_requires_it) {
    put("q/lib/pkgconfig/crc.pc", "Libs: ${open");
    ASSERT_HAS(zip_from("Requires: crc", false)->failure, "crc.pc:1: this is not a valid .pc file: a ${ has no }");
}

TEST(a_file_may_require_itself) {
    const ct_link_unit *unit = zip_from("Requires: zip = 1.0\nLibs: -lzip", false);
    ASSERT(!unit->failure && !unit->deps.count);
}

TEST(without_pc_files_a_set_links_as_a_group_from_its_own_prefix) {
    put("p/lib/libzip_extra.so", "");
    put("q/lib/libother.so", "");
    ASSERT_TEXT(shown(ct_link_unit_of_libraries(cx, units_of(false), CT_LIST("zip*"), CT_LIST("gone"))->linkopts),
                "-Wl,--push-state,--as-needed,--start-group|~/p/lib/libzip.so|~/p/lib/libzip_extra.so|"
                "-Wl,--end-group,--pop-state");
    ASSERT_HAS(ct_link_unit_of_libraries(cx, units_of(false), CT_LIST("other"), (ct_list){0})->failure,
               "no libother.so");
}
