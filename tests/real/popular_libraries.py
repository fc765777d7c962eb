"""The registry's 40 most used C and C++ modules, by the dependencies of each module's newest version, and brotli.

Each has a program that uses it through its real labels. tests/registry has pybind11_bazel, which is a rule set.
"""

from recipe_uses import LIBRARIES, Use, cxx


def _renamed(name, deps):
    use = LIBRARIES[name]
    return Use(deps, use.headers, use.body, use.suffix)


# Each is (the .pc file that has its version, or else a version; the program).
POPULAR = {
    "abseil-cpp": ("20220623.1", _renamed("abseil", "@abseil-cpp//absl/strings @abseil-cpp//absl/status")),
    "asio": ("1.22.1", cxx("@asio", "asio/io_context.hpp", "return asio::io_context().run() == 0;")),
    "boost.algorithm": (
        "1.74.0",
        cxx(
            "@boost.algorithm",
            "boost/algorithm/hex.hpp",
            'return boost::algorithm::hex(std::string("a")) == "61";',
        ),
    ),
    "boost.filesystem": (
        "1.74.0",
        cxx("@boost.filesystem", "boost/filesystem.hpp", 'return boost::filesystem::is_directory("/");'),
    ),
    "boost.program_options": (
        "1.74.0",
        cxx(
            "@boost.program_options",
            "boost/program_options.hpp",
            'return boost::program_options::split_unix("a b").size() == 2;',
        ),
    ),
    "boost.thread": (
        "1.74.0",
        cxx(
            "@boost.thread",
            "boost/thread/thread_only.hpp",
            "return boost::thread::hardware_concurrency() > 0;",
        ),
    ),
    "boringssl": ("0.20240913.0", LIBRARIES["openssl"]),
    "brotli": (
        "libbrotlienc",
        Use(
            "@brotli//:brotlienc @brotli//:brotlidec",
            "brotli/encode.h brotli/decode.h",
            "return BrotliEncoderVersion() == BrotliDecoderVersion();",
        ),
    ),
    "bzip2": ("1.0.8", Use("@bzip2//:bz2", "bzlib.h", "return *BZ2_bzlibVersion() == '1';")),
    "catch2": ("catch2", cxx("@catch2", "catch2/catch_approx.hpp", "return 1.0 == Catch::Approx(1.0);")),
    "curl": ("libcurl", LIBRARIES["curl"]),
    "eigen": ("eigen3", cxx("@eigen", "Eigen/Core", "return Eigen::Vector2i(3, 4).sum() == 7;")),
    "fmt": ("fmt", cxx("@fmt", "fmt/format.h", 'return fmt::format("{}", 7) == "7";')),
    "folly": ("2023.01.02.00", cxx("@folly//folly:conv", "folly/Conv.h", 'return folly::to<int>("7") == 7;')),
    "freetype": (
        "2.12.1",
        Use(
            "@freetype",
            "ft2build.h freetype/freetype.h",
            "FT_Library library; return !FT_Init_FreeType(&library);",
        ),
    ),
    "gflags": (
        "gflags",
        cxx(
            "@gflags",
            "gflags/gflags.h",
            "gflags::SetUsageMessage(\"u\"); return *gflags::ProgramUsage() == 'u';",
        ),
    ),
    "glib": (
        "glib-2.0",
        Use(
            "@glib//glib @glib//gio",
            "gio/gio.h",
            'return g_str_equal(g_file_get_basename(g_file_new_for_path("/a/b")), "b");',
        ),
    ),
    "glog": (
        "0.6.0",
        cxx(
            "@glog",
            "glog/logging.h",
            'google::InitGoogleLogging("a"); return google::IsGoogleLoggingInitialized();',
        ),
    ),
    "google_benchmark": ("benchmark", _renamed("benchmark", "@google_benchmark//:benchmark")),
    "googletest": ("gtest", _renamed("googletest", "@googletest//:gtest")),
    "grpc": ("grpc++", _renamed("grpc", "@grpc//:grpc++")),
    "gz-common": (
        "gz-common",
        cxx("@gz-common", "gz/common/Util.hh", 'return gz::common::lowercase("A") == "a";'),
    ),
    "gz-math": (
        "gz-math",
        cxx("@gz-math//:Angle", "gz/math/Angle.hh", "return gz::math::Angle(0).Degree() == 0;"),
    ),
    "gz-utils": (
        "gz-utils",
        cxx("@gz-utils//:Environment", "gz/utils/Environment.hh", 'return gz::utils::setenv("A", "b");'),
    ),
    "libffi": (
        "libffi",
        Use(
            "@libffi",
            "ffi.h",
            "ffi_cif cif; return ffi_prep_cif(&cif, FFI_DEFAULT_ABI, 0, &ffi_type_void, 0) == FFI_OK;",
        ),
    ),
    "libjpeg_turbo": ("libjpeg", LIBRARIES["jpeg"]),
    "libpng": ("libpng", _renamed("png", "@libpng")),
    "libx11": ("x11", Use("@libx11", "X11/Xlib.h", 'return XStringToKeysym("a") == 0x61;')),
    "lz4": (
        "liblz4",
        Use(
            "@lz4 @lz4//:lz4_frame",
            "lz4.h lz4frame.h",
            "return LZ4_versionNumber() == LZ4_VERSION_NUMBER && LZ4F_getVersion();",
        ),
    ),
    "mbedtls": (
        "2.28.0",
        Use(
            "@mbedtls",
            "mbedtls/version.h mbedtls/ssl.h",
            "return mbedtls_version_get_number() && mbedtls_ssl_list_ciphersuites();",
        ),
    ),
    "nlohmann_json": (
        "nlohmann_json",
        cxx("@nlohmann_json//:json", "nlohmann/json.hpp", 'return nlohmann::json::parse("[7]")[0] == 7;'),
    ),
    "onetbb": (
        "tbb",
        cxx("@onetbb//:tbb", "oneapi/tbb/info.h", "return oneapi::tbb::info::default_concurrency() > 0;"),
    ),
    "openssl": ("libssl", _renamed("openssl", "@openssl//:ssl")),
    "protobuf": ("21.7", _renamed("protobuf", "@protobuf")),
    "rapidjson": (
        "RapidJSON",
        cxx("@rapidjson", "rapidjson/reader.h", "return rapidjson::ParseResult().Code() == 0;"),
    ),
    "re2": ("2021-09-01", _renamed("re2", "@re2")),
    "readline": (
        "readline",
        Use(
            "@readline",
            "stdio.h readline/readline.h readline/history.h",
            'add_history("a"); return rl_readline_version && history_length == 1;',
        ),
    ),
    "sqlite3": ("sqlite3", _renamed("sqlite", "@sqlite3")),
    "tinyxml2": (
        "tinyxml2",
        cxx("@tinyxml2", "tinyxml2.h", 'return !tinyxml2::XMLDocument().Parse("<a/>");'),
    ),
    "xz": ("liblzma", Use("@xz//:lzma", "lzma.h", "return lzma_version_number() == LZMA_VERSION;")),
    "yaml-cpp": ("yaml-cpp", cxx("@yaml-cpp", "yaml-cpp/yaml.h", 'return YAML::Load("7").as<int>() == 7;')),
    "zlib": ("zlib", LIBRARIES["zlib"]),
    "zstd": ("libzstd", Use("@zstd", "zstd.h", "return ZSTD_versionNumber() == ZSTD_VERSION_NUMBER;")),
}
NOT_IN_DEBIAN_12 = (
    "catch2",
    "folly",
    "gz-common",
    "gz-math",
    "gz-utils",
)  # its Catch2 is of an older interface
