"""The well-known types, from the .proto files that are installed with the headers."""

load("//bazel:proto_library.bzl", "proto_library")
load("//bazel/toolchains:proto_lang_toolchain.bzl", "proto_lang_toolchain")

_ROOT = "include"

_WELL_KNOWN = [
    "any",
    "api",
    "compiler_plugin",
    "descriptor",
    "duration",
    "empty",
    "field_mask",
    "source_context",
    "struct",
    "timestamp",
    "type",
    "wrappers",
]

# What each imports.
_IMPORTS = {"api": ["source_context", "type"], "compiler_plugin": ["descriptor"], "type": ["any", "source_context"]}

def well_known_files(name):
    native.filegroup(name = name, srcs = native.glob([_ROOT + "/google/protobuf/**/*.proto"]))

def well_known_proto(name):
    """Declares one, such as any_proto.

    Args:
      name: its file's name, and "_proto".
    """
    stem = name[:-len("_proto")]
    proto_library(
        name = name,
        srcs = ["%s/google/protobuf/%s.proto" % (_ROOT, stem.replace("compiler_", "compiler/"))],
        strip_import_prefix = _ROOT,
        deps = [":%s_proto" % other for other in _IMPORTS.get(stem, [])],
    )

def cc_toolchain(name):
    """Declares what cc_proto_library runs and links.

    Args:
      name: the target's.
    """

    # The library has their code already.
    compiled = [":%s_proto" % stem for stem in _WELL_KNOWN]
    proto_lang_toolchain(
        name = name,
        blacklisted_protos = compiled,
        command_line = "--cpp_out=$(OUT)",
        runtime = ":protobuf",
    )

def python_toolchain(name):
    """Declares what py_proto_library runs.

    Args:
      name: the target's.
    """
    proto_lang_toolchain(
        name = name,
        blacklisted_protos = ["//:%s_proto" % stem for stem in _WELL_KNOWN],
        command_line = "--python_out=%s",
        runtime = "//:protobuf_python",
    )

def _imports_impl(ctx):
    # The proto_gen rule of protobuf.bzl reads this field of its deps.
    # buildifier: disable=rule-impl-return
    return struct(
        proto = struct(
            srcs = [],
            deps = ctx.files.srcs,
            import_flags = ["-I%s/%s" % (ctx.label.workspace_root, _ROOT)],
        ),
    )

_imports = rule(_imports_impl, attrs = {"srcs": attr.label_list(allow_files = True)})

def well_known_imports(name):
    _imports(name = name, srcs = [":well_known_protos"])
