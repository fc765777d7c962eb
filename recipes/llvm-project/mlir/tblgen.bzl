"""The TableGen rules that MLIR's users load, for an installed MLIR."""

load("//:crosstie_rules.bzl", "rules")

TdInfo = provider(
    "What TableGen needs to read a library of .td files.",
    fields = ["transitive_includes", "transitive_sources"],
)

_INSTALLED = Label("//mlir:headers.include")

def _folders(ctx):
    """A path that starts with / is from the repository's root, and any other from the package."""
    root = ctx.label.workspace_root
    package = ctx.label.package
    paths = [[root, path[1:]] if path.startswith("/") else [root, package, path] for path in ctx.attr.includes]
    return ["/".join([part for part in parts if part]) or "." for parts in paths]

def _gather(ctx, files):
    deps = [dep[TdInfo] for dep in ctx.attr.deps if TdInfo in dep]
    return TdInfo(
        transitive_includes = depset(_folders(ctx), transitive = [dep.transitive_includes for dep in deps]),
        transitive_sources = depset(files, transitive = [dep.transitive_sources for dep in deps]),
    )

def _td_library_impl(ctx):
    info = _gather(ctx, ctx.files.srcs)
    return [DefaultInfo(files = info.transitive_sources), info]

td_library = rule(
    _td_library_impl,
    attrs = {"deps": attr.label_list(), "includes": attr.string_list(), "srcs": attr.label_list(allow_files = True)},
)

def _generate_impl(ctx):
    source = ctx.file.td_file
    installed = [file for file in ctx.files._installed if file.extension == "td"]
    info = _gather(ctx, [source] + ctx.files.td_srcs + installed)
    folders = info.transitive_includes.to_list() + [ctx.label.workspace_root or ".", source.dirname]
    folders += [ctx.bin_dir.path + "/" + folder for folder in folders] + [_INSTALLED.workspace_root + "/mlir/include"]
    ctx.actions.run(
        executable = ctx.executable.tblgen,
        arguments = ctx.attr.opts + ["-I" + folder for folder in folders] + [source.path, "-o", ctx.outputs.out.path],
        inputs = info.transitive_sources,
        outputs = [ctx.outputs.out],
        mnemonic = "TdGenerate",
    )

_generate = rule(
    _generate_impl,
    attrs = {
        "deps": attr.label_list(),
        "includes": attr.string_list(),
        "opts": attr.string_list(),
        "out": attr.output(),
        "tblgen": attr.label(cfg = "exec", executable = True),
        "td_file": attr.label(allow_single_file = True),
        "td_srcs": attr.label_list(allow_files = True),
        "_installed": attr.label(default = _INSTALLED),
    },
)

def gentbl_filegroup(name, tblgen, td_file, tbl_outs, td_srcs = [], includes = [], deps = [], skip_opts = [], **kwargs):
    """Runs TableGen once for each output.

    Args:
      name: of the group of outputs.
      tblgen: the program.
      td_file: its input.
      tbl_outs: pairs of options and an output, or a dictionary from each output to its options.
      td_srcs: other files that the input includes.
      includes: folders to search.
      deps: td_library targets.
      skip_opts: an output that is made with one of these is left out of the group.
      **kwargs: attributes that every rule has.
    """
    pairs = [(options, out) for out, options in tbl_outs.items()] if type(tbl_outs) == "dict" else tbl_outs
    kwargs.pop("test", None)
    for index, (options, out) in enumerate(pairs):
        _generate(
            name = "%s_%d" % (name, index),
            tblgen = tblgen,
            td_file = td_file,
            td_srcs = td_srcs,
            includes = includes,
            deps = deps,
            opts = options,
            out = out,
            **kwargs
        )
    native.filegroup(
        name = name,
        srcs = [out for options, out in pairs if not [option for option in options if option in skip_opts]],
        **kwargs
    )

def gentbl_cc_library(
        name,
        tblgen,
        td_file,
        tbl_outs,
        td_srcs = [],
        includes = [],
        deps = [],
        strip_include_prefix = None,
        copts = None,
        **kwargs):
    """The same, as a library of headers.

    Args:
      name: of the library.
      tblgen: see gentbl_filegroup.
      td_file: see gentbl_filegroup.
      tbl_outs: see gentbl_filegroup.
      td_srcs: see gentbl_filegroup.
      includes: see gentbl_filegroup.
      deps: see gentbl_filegroup.
      strip_include_prefix: as for cc_library.
      copts: as for cc_library.
      **kwargs: attributes that every rule has.
    """
    files = name + "_filegroup"
    gentbl_filegroup(
        name = files,
        tblgen = tblgen,
        td_file = td_file,
        tbl_outs = tbl_outs,
        td_srcs = td_srcs,
        includes = includes,
        deps = deps,
        skip_opts = ["-gen-op-doc"],
        **kwargs
    )
    kwargs.pop("test", None)

    # Bazel strips the prefix only from hdrs.
    rules.cc_library(
        name = name,
        hdrs = [files] if strip_include_prefix else [],
        textual_hdrs = [files],
        strip_include_prefix = strip_include_prefix,
        copts = copts,
        **kwargs
    )
