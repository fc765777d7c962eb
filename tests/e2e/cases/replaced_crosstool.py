"""The site's toolchain can link a library, but --config=cuda swaps in the project's own, which cannot."""

from harness import BARE_ACTION

COMMAND = ("build", "--config=cuda", "//:generated", "//:app")
SYMPTOMS = (r"cannot find -lproto",)

_CONFIG_RULE = """
load("@bazel_tools//tools/cpp:cc_toolchain_config_lib.bzl", "tool_path")

def _config(ctx):
    tools = ["ar", "cpp", "gcov", "ld", "nm", "objdump", "strip"]
    return cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        toolchain_identifier = "cuda",
        host_system_name = "local",
        target_system_name = "local",
        target_cpu = "local",
        target_libc = "local",
        compiler = "gcc",
        abi_version = "local",
        abi_libc_version = "local",
        cxx_builtin_include_directories = ["/usr"],
        tool_paths = [tool_path(name = "gcc", path = "driver")] +
                     [tool_path(name = tool, path = "/usr/bin/" + tool) for tool in tools],
    )

config = rule(implementation = _config)
"""

_CROSSTOOL = """
load(":config.bzl", "config")

config(name = "config")
filegroup(name = "files", srcs = ["driver"])
cc_toolchain(
    name = "cc",
    toolchain_config = ":config",
    all_files = ":files",
    compiler_files = ":files",
    dwp_files = ":files",
    linker_files = ":files",
    objcopy_files = ":files",
    strip_files = ":files",
)
toolchain(name = "toolchain", toolchain = ":cc", toolchain_type = "@bazel_tools//tools/cpp:toolchain_type")
"""


def _add_crosstool(ws):
    if ws.major >= 8:
        rule = 'load("@rules_cc//cc/common:cc_common.bzl", "cc_common")' + _CONFIG_RULE
        build = 'load("@rules_cc//cc/toolchains:cc_toolchain.bzl", "cc_toolchain")' + _CROSSTOOL
        flags = "--extra_toolchains=//cuda:toolchain"
    else:
        rule = _CONFIG_RULE
        build = (
            _CROSSTOOL + 'cc_toolchain_suite(name = "suite", toolchains = {"k8": ":cc", "aarch64": ":cc"})'
        )
        flags = "--crosstool_top=//cuda:suite --host_crosstool_top=//cuda:suite"
        flags += " --noincompatible_enable_cc_toolchain_resolution"
    ws.write(
        {
            ".bazelrc": f"build:cuda {flags}",
            "cuda/BUILD": build,
            "cuda/config.bzl": rule,
            "cuda/driver": '#!/bin/sh\nexec /usr/bin/gcc -DPROJECT_CROSSTOOL "$@"',
        }
    )


def set_up(ws, machine):
    prefix = ws.library("proto", "int proto_version(void) { return 3; }")
    ws.env["LDFLAGS"] = f"-L{prefix}/lib -Wl,-rpath,{prefix}/lib"
    _add_crosstool(ws)
    ws.write(BARE_ACTION)
    ws.write(
        {
            "BUILD": """
                load(":bare_action.bzl", "bare_action")

                cc_binary(name = "tool", srcs = ["main.c"], linkopts = ["-lproto"])
                cc_binary(name = "app", srcs = ["main.c"], linkopts = ["-lproto"])
                bare_action(name = "generated", tool = ":tool")
            """,
            "main.c": """
                #include <stdio.h>
                #ifdef PROJECT_CROSSTOOL
                #define TOOLCHAIN "project"
                #else
                #define TOOLCHAIN "site"
                #endif
                int proto_version(void);
                int main(int argc, char **argv) {
                    FILE *out = argc > 1 ? fopen(argv[1], "w") : stdout;
                    fprintf(out, "proto %d, %s toolchain", proto_version(), TOOLCHAIN);
                    return 0;
                }
            """,
        }
    )


def stock_env(ws):
    """Gives stock's own toolchain the site's link flags, so that only the swap is left to fail."""
    return {"BAZEL_LINKOPTS": ws.env["LDFLAGS"].replace(" ", ":")}
