"""What the BUILD files of a site's library call. A copy is in each served repository."""

load(":crosstie_rules.bzl", "rules")

def _headers(name, folder):
    native.filegroup(name = name, srcs = native.glob([folder + "/**"], allow_empty = True))

def _library(name, folders = [], linkopts = [], **attributes):
    rules.cc_library(
        name = name,
        # cc_shared_library drops a library that has only linkopts.
        srcs = ["crosstie_empty.c"] if linkopts else [],
        # They are the site's: nothing should compile them by themselves, or hold them to the project's layers.
        textual_hdrs = ["//:headers." + folder for folder in folders],
        includes = folders,
        linkopts = linkopts,
        linkstatic = True,
        tags = ["LINKABLE_MORE_THAN_ONCE"],
        **attributes
    )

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
    by_role = _by_role,
    files = _files,
    headers = _headers,
    library = _library,
    program = _program,
    python = rules.py_library,
)
