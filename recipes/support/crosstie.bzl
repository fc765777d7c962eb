"""What the BUILD files of a site's library call. A copy is in each served repository."""

load(":crosstie_rules.bzl", "rules")

def _headers(name, folder):
    native.filegroup(name = name, srcs = native.glob([folder + "/**"], allow_empty = True))

_TAGS = ["LINKABLE_MORE_THAN_ONCE"]

def _archive(name, file):
    rules.cc_library(name = name, srcs = [file], linkstatic = True, tags = _TAGS)

def _link_impl(ctx):
    archive = ctx.attr.archive[rules.CcInfo].linking_context.linker_inputs.to_list()[0]
    own = rules.cc_common.create_linker_input(
        owner = ctx.label,
        libraries = depset(archive.libraries),
        user_link_flags = ctx.attr.flags,
    )
    others = [dep[rules.CcInfo].linking_context.linker_inputs for dep in ctx.attr.deps]
    inputs = depset([own], transitive = others, order = "topological")
    return [rules.CcInfo(linking_context = rules.cc_common.create_linking_context(linker_inputs = inputs))]

# A cc_library would have to compile something to keep its flags and an archive together.
_link = rule(
    _link_impl,
    attrs = {"archive": attr.label(), "deps": attr.label_list(), "flags": attr.string_list()},
    provides = [rules.CcInfo],
)

def _library(name, folders = [], linkopts = [], deps = [], defines = []):
    if linkopts:
        _link(name = name + ".link", archive = "//:crosstie.empty", deps = deps, flags = linkopts, tags = _TAGS)
    rules.cc_library(
        name = name,
        # They are the site's: nothing should compile them by themselves, or hold them to the project's layers.
        textual_hdrs = ["//:headers." + folder for folder in folders],
        defines = defines,
        includes = folders,
        linkstatic = True,
        tags = _TAGS,
        deps = ([name + ".link"] if linkopts else []) + deps,
    )

def _from_source(name, files = [], **attributes):
    sources = [file for file in files if file.rpartition(".")[2] in ("c", "cc", "cpp")]
    headers = [file for file in files if file not in sources]
    rules.cc_library(name = name, srcs = sources, textual_hdrs = headers, **attributes)

def _by_role(name, builds_tools, target, tools):
    native.alias(name = name, actual = select({builds_tools: tools, "//conditions:default": target}))

def _program_impl(ctx):
    output = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = output, target_file = ctx.file.script, is_executable = True)
    return [DefaultInfo(executable = output, runfiles = ctx.runfiles(ctx.files.data))]

_program = rule(
    _program_impl,
    attrs = {"data": attr.label_list(), "script": attr.label(allow_single_file = True)},
    executable = True,
)

def _alias(name, actual):
    native.alias(name = name, actual = actual)

def _files(name):
    native.filegroup(name = name)

crosstie = struct(
    alias = _alias,
    archive = _archive,
    by_role = _by_role,
    files = _files,
    from_source = _from_source,
    headers = _headers,
    library = _library,
    program = _program,
    python = rules.py_library,
)
