"""What the BUILD files of a served repository call. A copy is in each."""

load(":crosstie_rules.bzl", "rules")

_ABSENT = Label(":crosstie_absent")

def _missing_impl(ctx):
    message = "crosstie: " + ctx.attr.why
    if not ctx.attr.late:
        fail("\n" + message)
    output = ctx.actions.declare_file(ctx.label.name + ".absent")
    ctx.actions.run_shell(
        outputs = [output] + ctx.outputs.outs,
        command = 'echo "$1" >&2; exit 1',
        arguments = [message],
    )
    return [DefaultInfo(executable = output)]

_MISSING_ATTRIBUTES = {"late": attr.bool(), "marker": attr.label(), "outs": attr.output_list(), "why": attr.string()}
_missing = rule(_missing_impl, attrs = _MISSING_ATTRIBUTES, executable = True)

# A test, so that `bazel test` does not pass over it.
_missing_test = rule(_missing_impl, attrs = _MISSING_ATTRIBUTES, test = True)

def _marker(name, **absence):
    native.filegroup(name = name + "_marker")
    _missing(name = name, **absence)

def _call(absence, symbol, args, kwargs):
    """What every function of an absent repository does."""
    if not hasattr(native, "package"):
        return None  # WORKSPACE
    if absence.native and hasattr(native, symbol):
        return getattr(native, symbol)(*args, **kwargs)
    if type(kwargs.get("name")) == "string":
        declare = _missing_test if symbol.endswith("_test") else _missing
        shared = {key: kwargs[key] for key in ["outs", "tags", "testonly", "visibility"] if key in kwargs}
        declare(
            name = kwargs["name"],
            why = absence.why,
            late = absence.late,
            marker = str(_ABSENT) + "_marker",
            **shared
        )
        return None

    # The caller wants a value: for one name, as in requirement("six"), a label.
    return str(_ABSENT) if len(args) == 1 and type(args[0]) == "string" else _labels()

def _labels():
    return [str(_ABSENT)]

def _global_or(absence, name, otherwise):
    return rules.globals.get(name, otherwise) if absence.native else otherwise

def _aspect_impl(_target, _ctx):
    return []

def _aspect():
    return aspect(_aspect_impl, attrs = {"_absent": attr.label(default = _ABSENT)})

def _empty_repository_impl(ctx):
    ctx.file("BUILD")

_empty_repository = repository_rule(_empty_repository_impl)

def _make_repositories(names):
    for name in names:
        _empty_repository(name = name)

def _tags(uses):
    tags = {}
    for tag, attributes in uses:
        tags.setdefault(tag, {}).update({name: getattr(attr, kind)() for name, kind in attributes})
    return tags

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

def _export(name):
    native.exports_files([name])

def _files(name):
    native.filegroup(name = name)

crosstie = struct(
    alias = _alias,
    aspect = _aspect,
    by_role = _by_role,
    call = _call,
    export = _export,
    files = _files,
    global_or = _global_or,
    headers = _headers,
    labels = _labels,
    library = _library,
    make_repositories = _make_repositories,
    marker = _marker,
    missing = _missing,
    program = _program,
    provider = provider,
    python = rules.py_library,
    struct = struct,
    tags = _tags,
)
