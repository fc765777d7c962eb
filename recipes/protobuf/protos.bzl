"""The well-known types, from the .proto files that are installed with the headers."""

_ROOT = "include"

# What each imports.
_IMPORTS = {"api": ["source_context", "type"], "compiler_plugin": ["descriptor"], "type": ["any", "source_context"]}

def _missing_impl(ctx):
    fail("\ncrosstie: the site's protobuf cannot make %s\n" % ctx.label +
         "  this Bazel takes proto_library from protobuf's own Starlark\n" +
         "  put protobuf under repositories.sources")

_missing = rule(_missing_impl)

def well_known_files(name):
    native.filegroup(name = name, srcs = native.glob([_ROOT + "/google/protobuf/**/*.proto"]))

def well_known_proto(name):
    """Declares one, such as any_proto.

    Args:
      name: its file's name, and "_proto".
    """
    if not hasattr(native, "proto_library"):
        _missing(name = name)
        return
    stem = name[:-len("_proto")]
    native.proto_library(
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
    if not hasattr(native, "proto_lang_toolchain"):
        _missing(name = name)
        return

    # The library has their code already.
    compiled = [":" + other for other in native.existing_rules() if other.endswith("_proto")]
    native.proto_lang_toolchain(
        name = name,
        blacklisted_protos = compiled,
        command_line = "--cpp_out=$(OUT)",
        runtime = ":protobuf",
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
