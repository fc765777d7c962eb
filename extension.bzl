"""The module extension, which offers the repository crosstie_toolchain. See docs/commands.md."""

load(":repository.bzl", "crosstie_repository")

def _crosstie_impl(ctx):
    commands = [tag.command for module in ctx.modules if module.is_root for tag in module.tags.use]
    crosstie_repository("crosstie_toolchain", commands[-1] if commands else "")

    # Nothing of the site may go into MODULE.bazel.lock.
    return ctx.extension_metadata(reproducible = True) if hasattr(ctx, "watch") else None

crosstie = module_extension(
    implementation = _crosstie_impl,
    tag_classes = {
        "use": tag_class(
            attrs = {"command": attr.string(doc = "An installed crosstie: an absolute path, or a name on PATH.")},
        ),
    },
)
