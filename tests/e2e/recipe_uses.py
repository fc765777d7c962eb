"""For each built-in recipe, a program that uses the real library through the labels that projects use."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Use:
    deps: str
    headers: str
    body: str
    """Statements that end by returning whether the library answered rightly."""
    suffix: str = "c"

    @property
    def source(self):
        names = (name if name.startswith('"') else f"<{name}>" for name in self.headers.split())
        includes = "".join(f"#include {name}\n" for name in names)
        return f"{includes}static int works(void) {{ {self.body} }}\nint main(void) {{ return !works(); }}\n"


def cxx(deps, headers, body):
    return Use(deps, headers, body, "cc")


LIBRARIES = {
    "abseil": cxx(
        "@com_google_absl//absl/strings @com_google_absl//absl/status",
        "absl/strings/str_cat.h absl/status/status.h",
        'return absl::NotFoundError(absl::StrCat("a", 1)).ToString() == "NOT_FOUND: a1";',
    ),
    "benchmark": cxx(
        "@com_google_benchmark//:benchmark",
        "benchmark/benchmark.h",
        'return benchmark::RegisterBenchmark("b", [](benchmark::State &) {}) != nullptr;',
    ),
    "cpuinfo": Use("@cpuinfo", "cpuinfo.h", "return cpuinfo_initialize() && cpuinfo_get_processors_count();"),
    "curl": Use(
        "@curl",
        "curl/curl.h",
        "return curl_version_info(CURLVERSION_NOW)->version_num == LIBCURL_VERSION_NUM;",
    ),
    "double-conversion": cxx(
        "@double_conversion//:double-conversion",
        "double-conversion/double-conversion.h",
        'int n; return double_conversion::StringToDoubleConverter(0, 0, 0, "", "").StringToDouble("2.5", 3, &n) == 2.5;',
    ),
    "farmhash": cxx(
        "@farmhash_archive//:farmhash",
        "farmhash.h",
        'return util::Fingerprint64("", 0) == 0x9ae16a3b2f90404f;',
    ),
    "flatbuffers": cxx(
        "@flatbuffers @flatbuffers//:runtime_cc",
        "flatbuffers/util.h",
        'return flatbuffers::StripExtension("a.fbs") == "a";',
    ),
    "fp16": Use("@FP16", "fp16.h", "return fp16_ieee_from_fp32_value(1) == 0x3c00;"),
    "gemmlowp": cxx(
        "@gemmlowp//:fixedpoint",
        "fixedpoint/fixedpoint.h",
        "return gemmlowp::RoundingDivideByPOT(7, 1) == 4;",
    ),
    "gif": Use("@gif", "gif_lib.h", "return GifBitSize(200) == 8;"),
    "googletest": cxx(
        "@com_google_googletest//:gtest",
        "gtest/gtest-message.h",
        'return (testing::Message() << 1).GetString() == "1";',
    ),
    "grpc": cxx(
        "@com_github_grpc_grpc//:grpc++ @com_github_grpc_grpc//:gpr",
        "grpcpp/support/channel_arguments.h",
        "return grpc::ChannelArguments().c_channel_args().num_args == 1;",
    ),
    "highwayhash": Use(
        "@highwayhash//:sip_hash",
        "highwayhash/c_bindings.h",
        'uint64_t key[2] = {0x0706050403020100, 0x0f0e0d0c0b0a0908}; return SipHashC(key, "", 0) == 0x726fdb47dd0e0e31;',
    ),
    "hwloc": Use("@hwloc", "hwloc.h", "return hwloc_get_api_version() == HWLOC_API_VERSION;"),
    "icu": Use("@icu//:common", "unicode/uchar.h", "return u_toupper(0xe9) == 0xc9;"),
    "jpeg": Use("@libjpeg_turbo//:jpeg", "stdio.h jpeglib.h", "return jpeg_quality_scaling(50) == 100;"),
    "jsoncpp": cxx("@jsoncpp_git//:jsoncpp", "json/value.h", 'return Json::Value(7).asString() == "7";'),
    "neon-2-sse": Use(
        "@arm_neon_2_x86_sse", "NEON_2_SSE.h", "return vgetq_lane_u16(vdupq_n_u16(3), 1) == 3;"
    ),
    "nsync": Use(
        "@nsync",
        "nsync.h",
        "nsync_mu mu = NSYNC_MU_INIT; return nsync_mu_trylock(&mu) && !nsync_mu_trylock(&mu);",
    ),
    "openssl": Use(
        "@boringssl//:crypto @boringssl//:ssl",
        "openssl/ssl.h",
        "return TLS_method() && EVP_MD_size(EVP_sha256()) == 32;",
    ),
    "png": Use("@png", "png.h", "return png_access_version_number() == PNG_LIBPNG_VER;"),
    "protobuf": cxx(
        "@com_google_protobuf//:protobuf",
        "google/protobuf/empty.pb.h",
        'return google::protobuf::Empty().GetTypeName() == "google.protobuf.Empty";',
    ),
    "pthreadpool": Use(
        "@pthreadpool", "pthreadpool.h", "return pthreadpool_get_threads_count(pthreadpool_create(2)) == 2;"
    ),
    "pybind11": cxx(
        "@pybind11",
        "pybind11/detail/common.h",
        "return pybind11::detail::log2(8) == 3 && PY_MAJOR_VERSION == 3;",
    ),
    "re2": cxx("@com_googlesource_code_re2//:re2", "re2/re2.h", 'return RE2::FullMatch("aab", "a+b");'),
    "snappy": Use("@snappy", "snappy-c.h", "return snappy_max_compressed_length(0) == 32;"),
    "sqlite": Use("@org_sqlite", "sqlite3.h", "return sqlite3_libversion_number() == SQLITE_VERSION_NUMBER;"),
    "zlib": Use(
        "@zlib", 'zlib.h "zlib/include/zlib.h"', 'return crc32(0, (const Bytef *)"a", 1) == 0xe8b7be43;'
    ),
}

# Each is (tool, its arguments, the input's text, a text that the output has).
PROGRAMS = {
    "cython": ("@cython//:cython_binary", "-3 $< -o $@", "def answer(): return 42", "PyInit_"),
    "nasm": ("@nasm", "$< -o $@", 'db "assembled"', "assembled"),
    "flatc": (
        "@flatbuffers//:flatc",
        "--jsonschema -o $(@D) $< && mv $(@D)/flatc.schema.json $@",
        "table Row {} root_type Row;",
        "Row",
    ),
    "protoc": ("@com_google_protobuf//:protoc", "$< -o $@", 'syntax = "proto3"; message Row {}', "Row"),
}

# Each is (label, module).
PYTHON_PACKAGES = {
    "absl-py": ("@absl_py//absl/flags", "absl.flags"),
    "pip": ("@pypi//numpy", "numpy"),
    "pip-package": ("@pypi_six//:pkg", "six"),
    "python-archives": ("@six_archive//:six", "six"),
}
