"""A target that `crosstie check` and `compdb` add to their queries, so that a true answer is never empty."""

def _canary_impl(ctx):
    out = ctx.actions.declare_file(ctx.label.name + ".txt")
    ctx.actions.expand_template(template = ctx.file.template, output = out, substitutions = {})
    return [DefaultInfo(files = depset([out]))]

_canary = rule(implementation = _canary_impl, attrs = {"template": attr.label(allow_single_file = True)})

def declare_canary(name):
    _canary(name = name, template = ":GENERATION/parts", tags = ["manual"])
