#include "repos/site_sample.h"

#include "libraries/match.h"

static void install(const char *pc, const char *library, const char *version) {
    put(CT_CONCAT(cx, "p/lib/pkgconfig/", pc, ".pc"), CT_CONCAT(cx, "Version: ", version, "\nLibs: -l", library));
    put(CT_CONCAT(cx, "p/lib/lib", library, ".so"), "");
}

static const ct_recipe *matched(const char *name, const char *pinned, const char *labels, const char *outline) {
    ct_match_request request = {name, pinned, .labels = words(labels), .outline = ct_outline_read(cx, words(outline))};
    return ct_match_library(cx, sample_search(), &request);
}

/* Its package or library, and then its deps and defines. NULL if it is not served. */
static const char *target_of(const ct_recipe *recipe, const char *label) {
    CT_EACH_ITEM(ct_recipe_target, target, recipe->targets) {
        ct_list lists[] = {target->pkg_config, target->libraries, target->deps, target->defines}, all = {0};
        for (size_t i = 0; i < CT_COUNT(lists); i++) {
            ct_list_extend(cx, &all, lists[i]);
        }
        if (ct_equal(target->label, label)) {
            return ct_list_join(cx, all, " ");
        }
    }
    return NULL;
}

TEST(a_repositorys_decorations_and_address_give_its_keys) {
    ASSERT_LIST(ct_match_keys(cx, &(ct_match_request){.name = "com_github_jbeder_yaml_cpp"}),
                "comgithubjbederyamlcpp|yamlcpp");
    ASSERT_LIST(ct_match_keys(cx, &(ct_match_request){"dep", .url = "https://h/o/zstd/archive/v1.tar.gz"}), "dep|zstd");
    ASSERT_LIST(ct_match_keys(cx, &(ct_match_request){"x_archive", .url = "https://h/libffi-3.4.tar"}), "xarchive|ffi");
}

TEST(labels_go_by_the_names_of_packages_libraries_and_headers) {
    install("libpack", "pack", "1.4");
    install("libpackenc", "packenc", "1.4");
    install("check", "check", "0.15");
    put("p/lib/libpack_main.a", "");
    put("p/include/packframe.h", "");
    put("p/include/llvm/a.h", "");
    const ct_recipe *recipe = matched("pack", "1.2", "//:packenc //:main //:pack_frame //:check //:other", "");
    ASSERT(!recipe->doubt && !recipe->mismatch);
    ASSERT_LIST(recipe->headers, "packframe.h");
    ASSERT_TEXT(target_of(recipe, "//:pack"), "//:crosstie.0");
    ASSERT_TEXT(target_of(recipe, "//:packenc"), "libpackenc");
    ASSERT_TEXT(target_of(recipe, "//:main"), "pack_main //:crosstie.0");
    ASSERT_TEXT(target_of(recipe, "//:pack_frame"), "//:crosstie.0 //:crosstie.1");
    ASSERT(!target_of(recipe, "//:check") && !target_of(recipe, "//:other"));
    ASSERT(!matched("absent", "1", "", ""));
}

TEST(a_name_that_only_resembles_needs_a_version_that_agrees) {
    install("liblzma", "lzma", "5.4.1");
    ASSERT(!matched("xz", "5.2", "//:lzma", "")->doubt);
    ASSERT_HAS(matched("xz", "1.0", "//:lzma", "")->doubt, "liblzma.pc may not be the @xz");
    ASSERT_HAS(matched("xz", NULL, "//:lzma", "")->doubt, "the pin's is unknown");
    ASSERT(!matched("com_github_xz_lzma", NULL, "", "")->doubt);
}

TEST(the_real_build_file_gives_defines_and_tells_another_library_of_the_name) {
    install("pack", "pack", "2");
    const char *outline = "label=//:pack header=pack/a.h define=PUBLIC dep=//:inner sources= "
                          "label=//:inner header=src/b.h define=PRIVATE label=//:other actual=//:pack";
    ASSERT_HAS(matched("pack", "2", "//:pack", outline)->mismatch, "there is no pack/a.h in ");
    put("p/include/pack/a.h", "");
    const ct_recipe *recipe = matched("pack", "2", "//:pack", outline);
    ASSERT(!recipe->mismatch && !target_of(recipe, "//:inner"));
    ASSERT_TEXT(recipe->match, "pack.pc and its headers");
    ASSERT_TEXT(target_of(recipe, "//:other"), "//:crosstie.0 PUBLIC");
}

TEST(with_another_major_version_the_headers_must_declare_the_same) {
    install("pack", "pack", "2.38");
    put("p/include/pack.h", "void pack_generate(void);");
    const char *outline = "label=//:pack header=pack.h function=make_pack dep=@low//:low";
    ASSERT_HAS(matched("pack", "1.0", "//:pack", outline)->doubt, "may not be the @pack");
    put("p/include/pack.h", "void make_pack(void);");
    ASSERT(!matched("pack", "1.0", "//:pack", outline)->doubt);
    ASSERT_LIST(matched("pack", "1.0", "//:pack", outline)->real_needs, "low");
    ASSERT_HAS(matched("pack", "2.0", "//:pack", "label=//:pack header=pack.h open=")->doubt,
               "depend on the build's flags");
}

TEST(a_prefix_that_the_compiler_does_not_search_shows_only_what_the_library_includes) {
    put("r/lib/pkgconfig/pack.pc", "Version: 1");
    put("r/include/pack/a.h", "# include <crc/b.h>\n#include <stdio.h>");
    put("r/include/crc/b.h", "#include \"sum.h\"");
    put("r/include/sum.h", "");
    put("r/include/llvm/a.h", "");
    ct_site_search *search = sample_search();
    search->paths[CT_TARGET].pc_dirs = ct_list_copy(cx, CT_LIST(in_scratch("r/lib/pkgconfig")));
    ASSERT_LIST(ct_match_library(cx, search, &(ct_match_request){.name = "pack"})->headers, "pack|crc|sum.h");
}
