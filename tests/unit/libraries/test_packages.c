#include "repos/site_sample.h"

#include "libraries/packages.h"

#define PREFIX_OF_EXPORT                                                                                               \
    "get_filename_component(_IMPORT_PREFIX \"${CMAKE_CURRENT_LIST_FILE}\" PATH)\n"                                     \
    "get_filename_component(_IMPORT_PREFIX \"${_IMPORT_PREFIX}\" PATH)\n"                                              \
    "get_filename_component(_IMPORT_PREFIX \"${_IMPORT_PREFIX}\" PATH)\n"                                              \
    "get_filename_component(_IMPORT_PREFIX \"${_IMPORT_PREFIX}\" PATH)\n"                                              \
    "if(_IMPORT_PREFIX STREQUAL \"/\")\n  set(_IMPORT_PREFIX \"\")\nendif()\n"

static const ct_search_paths *with_cmake_package(const char *properties) {
    put("p/lib/cmake/Web-1.2/WebConfigVersion.cmake", "set(PACKAGE_VERSION \"1.2.3\") # set(PACKAGE_VERSION \"9\")");
    put("p/lib/cmake/Web-1.2/WebTargets-release.cmake",
        "set_target_properties(Web::web PROPERTIES IMPORTED_LOCATION_RELEASE \"${_IMPORT_PREFIX}/lib/libweb.so.1\")");
    put("p/lib/cmake/Web-1.2/WebTargets.cmake",
        CT_CONCAT(cx,
                  PREFIX_OF_EXPORT "add_library(Web::base INTERFACE IMPORTED)\nadd_library(Web::web SHARED IMPORTED)\n",
                  "set_target_properties(Web::web PROPERTIES\n", properties, "\n)\nexecute_process(COMMAND false)\n"));
    return &sample_search()->paths[CT_TARGET];
}

TEST(names_agree_whatever_their_case_separators_and_lib) {
    ASSERT_TEXT(ct_name_key(cx, "libYAML_cpp"), ct_name_key(cx, "yaml-cpp"));
    ASSERT_TEXT(ct_name_key(cx, "grpc++"), "grpc++");
    ASSERT_TEXT(ct_name_stem(cx, "glib-2.0"), "glib");
}

TEST(a_cmake_target_reads_as_a_pc_file_would) {
    const ct_search_paths *paths = with_cmake_package(
        "INTERFACE_COMPILE_DEFINITIONS \"A=\\\"b\\\";$<$<CONFIG:Debug>:D>\"\nINTERFACE_INCLUDE_DIRECTORIES \"${_IMPORT_PREFIX}/include\"\n"
        "INTERFACE_LINK_LIBRARIES \"Web::base;\\$<LINK_ONLY:m>;Threads::Threads;ZLIB::ZLIB\"");
    const char *name = ct_package_called(cx, paths, "web");
    ASSERT_LIST(ct_package_family(cx, paths, name), "Web-1.2::web|Web-1.2::base");
    const ct_pc_file *file = ct_package_find(cx, paths, paths->pc_dirs, name);
    ASSERT(!file->failure && file->public_needs.count == 2);
    ASSERT_TEXT(file->version, "1.2.3");
    ASSERT_TEXT(shown(file->cflags), "-I~/p/include|-DA=\"b\"");
    ASSERT_TEXT(shown(file->libs), "~/p/lib/libweb.so.1|-lm|-pthread");
}

TEST(what_only_cmake_can_evaluate_is_a_failure) {
    const ct_search_paths *paths = with_cmake_package("INTERFACE_COMPILE_DEFINITIONS \"$<IF:$<BOOL:${X}>,A,B>\"");
    ASSERT_HAS(ct_package_find(cx, paths, paths->pc_dirs, "web::web")->failure, "which only CMake can evaluate");
}

TEST(a_target_that_is_changed_by_hand_is_a_failure) {
    const ct_search_paths *paths = with_cmake_package("");
    put("p/lib/cmake/Web-1.2/WebConfig.cmake",
        "#[[\ntarget_link_libraries(Web::base INTERFACE m)\n]]\n"
        "set_property(TARGET Web::web APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS WIDE=1)");
    ASSERT_HAS(ct_package_find(cx, paths, paths->pc_dirs, "web::web")->failure, "changes Web::web by set_property");
    ASSERT(!ct_package_find(cx, paths, paths->pc_dirs, "web::base")->failure);
}

TEST(a_library_that_cmake_finds_by_itself_is_found_by_its_pc_file) {
    put("q/lib/pkgconfig/zlib.pc", "Name: z");
    put("q/lib/pkgconfig/libssl.pc", "Name: s");
    const ct_search_paths *paths = &sample_search()->paths[CT_TARGET];
    ASSERT_TEXT(ct_package_provider(cx, paths, paths->pc_dirs, "ZLIB::ZLIB", NULL), "zlib");
    ASSERT_TEXT(ct_package_provider(cx, paths, paths->pc_dirs, "OpenSSL::SSL", NULL), "libssl");
}
