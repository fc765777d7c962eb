"""Chooses the interpreter for a configuration. Every Python toolchain follows this one choice, so they all agree."""

load(":GENERATION/site.bzl", "SITE")

_PYTHON = SITE.python

ChoiceInfo = provider("Whose Python a configuration gets.", fields = {
    "headers_error": "why no extension can be compiled, or None",
    "index": "of the interpreter that has the version, or None",
    "our_headers": "False where the project's own toolchain gives the headers",
    "our_runtime": "the same for the interpreter",
    "version_error": "why there is no index",
})

_DefaultInfo = provider("What a build setting is when nothing sets it.", fields = ["value"])

def _flag_default_impl(_target, ctx):
    return [_DefaultInfo(value = getattr(ctx.rule.attr, "build_setting_default", ""))]

_flag_default = aspect(implementation = _flag_default_impl)

def minor(version):
    return ".".join(version.split(".")[:2])

def _flag_value(flag):
    return minor(flag[config_common.FeatureFlagInfo].value) if flag and config_common.FeatureFlagInfo in flag else ""

def _default_version(ctx):
    return minor(ctx.attr.version_flag[_DefaultInfo].value)

def _asked_for(ctx):
    """The versions that would do, like "3.12" or "3.13t". Any would if there are none."""
    value = _flag_value(ctx.attr.version_flag)
    kind = "t" if ctx.attr.free_threaded or any([pin.endswith("t") for pin in _PYTHON.pins]) else ""

    # rules_python has a default of its own. That is no pin, unless our rc file has put another in its place.
    if value and (_PYTHON.default_is_pin or _flag_value(ctx.attr.is_set) or value != _default_version(ctx)):
        return [value + kind]
    versions = _PYTHON.pins or [python.name for python in _PYTHON.interpreters if kind]
    return [version.rstrip("t") + kind for version in versions]

def _version_error(asked):
    return "crosstie: the project pins Python %s, but %s\n" % (
        " or ".join(asked),
        " and ".join([
            "%s is Python %s" % (python.interpreter, python.version + python.name.lstrip("0123456789."))
            for python in _PYTHON.interpreters
        ]),
    ) + (
        "  wheels and extensions for one version do not load in another\n" +
        "  name an interpreter of that version in python.others in crosstie.yaml, or set python.fallback to project"
    )

def _headers(ctx, python):
    """Whether the headers are ours, given the interpreter that has the version, and why they then cannot be had."""
    if _PYTHON.headers != "project" and python.has_headers:
        return True, None
    if _PYTHON.headers != "project":
        return True, (
            "crosstie: %s has no headers\n  there is no Python.h in %s\n" % (python.interpreter, python.include_dir) +
            "  install Python's development files, or set python.headers to project in crosstie.yaml"
        )
    theirs = _flag_value(ctx.attr.version_flag)
    if not theirs or theirs == minor(python.version):
        return False, None
    return True, (
        "crosstie: the project's headers are those of Python %s, " % theirs +
        "but %s is Python %s\n" % (python.interpreter, python.version) +
        "  an extension for one version does not load in another\n" +
        "  set python.headers to site in crosstie.yaml, or name an interpreter of that version in python.interpreter"
    )

def _choice_impl(ctx):
    asked = _asked_for(ctx)
    for index, python in enumerate(_PYTHON.interpreters):
        if not asked or python.name in asked:
            our_headers, error = _headers(ctx, python)
            return [
                ChoiceInfo(
                    index = index,
                    our_runtime = True,
                    our_headers = our_headers,
                    headers_error = error,
                    version_error = None,
                ),
            ]

    # An extension for another version is built on purpose: no interpreter of ours will load it.
    error = _version_error(asked)
    our_headers = _PYTHON.headers == "site" and _PYTHON.fallback == "none"
    return [
        ChoiceInfo(
            index = None,
            our_runtime = _PYTHON.fallback != "project",
            our_headers = our_headers,
            headers_error = error,
            version_error = error,
        ),
    ]

_choice = rule(
    implementation = _choice_impl,
    attrs = {
        "free_threaded": attr.bool(),
        "is_set": attr.label(),
        "version_flag": attr.label(aspects = [_flag_default]),
    },
)

def _is_set_impl(ctx):
    return [config_common.FeatureFlagInfo(value = "yes" if ctx.build_setting_value else "")]

_is_set = rule(implementation = _is_set_impl, build_setting = config.bool(flag = True))

def _field_impl(ctx):
    return [config_common.FeatureFlagInfo(value = str(getattr(ctx.attr.choice[ChoiceInfo], ctx.attr.field)))]

_field = rule(implementation = _field_impl, attrs = {"choice": attr.label(), "field": attr.string()})

# buildifier: disable=unnamed-macro
def declare_choice():
    """Declares py_choice, and the conditions py_our_runtime and py_our_headers."""
    settings = (_PYTHON.rules or "") + "//python/config_settings:"
    manual = ["manual"]
    _is_set(name = "py_version_is_set", build_setting_default = False, tags = manual)
    if _PYTHON.is_current:
        native.config_setting(name = "py_free_threaded", flag_values = {settings + "py_freethreaded": "yes"})
    _choice(
        name = "py_choice",
        free_threaded = select({
            ":py_free_threaded": True,
            "//conditions:default": False,
        }) if _PYTHON.is_current else False,
        is_set = ":py_version_is_set",
        tags = manual,
        version_flag = settings + "python_version" if _PYTHON.has_version_flag else None,
    )
    for field in ["our_runtime", "our_headers"]:
        _field(name = "py_%s_flag" % field, choice = ":py_choice", field = field, tags = manual)
        native.config_setting(name = "py_" + field, flag_values = {":py_%s_flag" % field: "True"})
