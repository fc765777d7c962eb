"""What the files of an absent repository call. A copy is in each served repository."""

load(":crosstie_natives.bzl", "natives")

_ABSENT = Label(":crosstie_absent")

# The arguments that are labels in any rule that has them.
_INPUTS = ["data", "deps", "exports", "hdrs", "implementation_deps", "runtime_deps", "srcs", "textual_hdrs", "tools"]

def _missing_impl(ctx):
    message = "crosstie: " + ctx.attr.why
    if not getattr(ctx.attr, "late", False):
        fail("\n" + message)
    output = ctx.actions.declare_file(ctx.label.name + ".absent")
    ctx.actions.run_shell(
        outputs = [output] + ctx.outputs.outs,
        command = 'echo "$1" >&2; exit 1',
        arguments = [message],
    )
    return [DefaultInfo(executable = output)]

_ATTRIBUTES = {
    "inputs": attr.label_list(allow_files = True),
    "late": attr.bool(),
    "outs": attr.output_list(),
    "why": attr.string(),
}
_missing = rule(_missing_impl, attrs = _ATTRIBUTES, executable = True)
_missing_test = rule(_missing_impl, attrs = _ATTRIBUTES, test = True)
_switch = rule(_missing_impl, attrs = {"why": attr.string()}, build_setting = config.bool(flag = True))
_option = rule(_missing_impl, attrs = {"why": attr.string()}, build_setting = config.string(flag = True))

def _marker(name, **absence):
    native.filegroup(name = name + "_marker")
    _missing(name = name, **absence)

def _flag(name, why, has_value):
    (_option if has_value else _switch)(name = name, why = why, build_setting_default = "" if has_value else False)

def _toolchain(name):
    native.toolchain_type(name = name + ".type")
    native.toolchain(name = name, toolchain = _ABSENT, toolchain_type = name + ".type")

def _toolchain_type(name):
    native.toolchain_type(name = name)

def _export(name):
    native.exports_files([name])

def _need(absence):
    message = "crosstie: " + absence.why.replace("\n", "\n  the project computes with a value from it\n", 1)
    if not absence.listing:
        lines = message.split("\n")
        fail("\n".join(lines[:2] + lines[3:]))
    print(message)  # buildifier: disable=print

def _outputs(kwargs):
    """Left undeclared, an output would be taken from the source tree."""
    outputs = []
    for key, value in kwargs.items():
        if [word for word in key.split("_") if word in ("out", "outs", "outfile", "outfiles", "output", "outputs")]:
            outputs += value.values() if type(value) == "dict" else value if type(value) == "list" else [value]
    return {output: None for output in outputs if type(output) == "string" and "." in output.strip(".")}.keys()

def _declare(absence, name, declare, kwargs):
    shared = {key: kwargs[key] for key in ["tags", "testonly", "visibility"] if key in kwargs}

    # The package's own licence may be this very target.
    shared["applicable_licenses"] = []
    inputs = [str(_ABSENT) + "_marker"]
    for key in _INPUTS if absence.listing else []:
        if type(kwargs.get(key)) in ("list", "select"):
            inputs.append("%s.%s" % (name, key))
            native.filegroup(
                name = inputs[-1],
                srcs = kwargs[key],
                testonly = shared.get("testonly", declare == _missing_test),
                applicable_licenses = [],
            )
    outputs = [output for output in _outputs(kwargs) if output != name]

    # Bazel analyses its own tools for every test, and builds them only for coverage.
    late = absence.late or native.repository_name().endswith("@bazel_tools")
    declare(name = name, why = absence.why, late = late, inputs = inputs, outs = outputs, **shared)

def _unused_name(stem):
    for number in range(1 << 30):
        name = "%s.absent.%d" % (stem, number)
        if not native.existing_rule(name):
            return name
    return None

def _constant(absence, shape):
    if shape == "select" and not absence.listing:
        return select({str(_ABSENT): []})
    return str(_ABSENT) if shape == "label" else [str(_ABSENT)]

def _call(absence, symbol, args, kwargs, shape, is_macro, value_in, named_value_in):
    """What every function of an absent repository does. `value_in` has the packages that would use its result."""
    in_workspace = not hasattr(native, "package")
    if absence.native and natives and hasattr(native, symbol) and not in_workspace:
        return getattr(native, symbol)(*args, **kwargs)
    name = kwargs.get("name") if type(kwargs.get("name")) == "string" else None
    packages = named_value_in if name else value_in
    if "*" in packages or (packages and not in_workspace and native.package_name() in packages):
        _need(absence)
        if not name:
            return _constant(absence, "label" if len(args) == 1 and type(args[0]) == "string" else "labels")
    if in_workspace:
        return None
    if name:
        _declare(absence, name, _missing_test if symbol.endswith("_test") else _missing, kwargs)

    # Any macro may declare tests, and `bazel test` must not pass without them.
    if (name or is_macro) and not symbol.endswith("_test" if name else "/") and not absence.late:
        tags = {"tags": kwargs["tags"]} if type(kwargs.get("tags")) == "list" else {}
        test = name + ".absent_test" if name else _unused_name(symbol)
        _declare(absence, test, _missing_test, tags if name else dict(kwargs, **tags))
    if shape == "label" or (shape == "either" and len(args) == 1 and type(args[0]) == "string"):
        # One list may have the results of several calls, and no label twice.
        label = _unused_name("%s.%d" % (symbol, hash(str(args))))
        _declare(absence, label, _missing, {"tags": ["manual"]})
        return ":" + label
    return _constant(absence, shape)

def _struct(absence, fields):
    """Bazel's error for a missing field lists those that there are."""
    return struct(**dict(fields, **{"(crosstie: %s)" % absence.why.split("\n")[0]: None}))

def _aspect_impl(_target, _ctx):
    return []

def _aspect():
    return aspect(_aspect_impl, attrs = {"_absent": attr.label(default = _ABSENT)})

def _repository_impl(ctx):
    fail("crosstie: " + ctx.attr.why)

_repository = repository_rule(_repository_impl, attrs = {"why": attr.string()})

def _make_repositories(names, why):
    for name in names:
        _repository(name = name, why = why)

def _tags(uses):
    tags = {}
    for tag, attributes in uses:
        tags.setdefault(tag, {}).update({name: getattr(attr, kind)() for name, kind in attributes})
    return tags

absent = struct(
    absence = struct,
    aspect = _aspect,
    call = _call,
    constant = _constant,
    export = _export,
    flag = _flag,
    make_repositories = _make_repositories,
    marker = _marker,
    missing = _missing,
    natives = natives,
    need = _need,
    provider = provider,
    struct = _struct,
    tags = _tags,
    toolchain = _toolchain,
    toolchain_type = _toolchain_type,
)
