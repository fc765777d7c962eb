"""Stands between a repository rule or a module extension and its `ctx`, to hand it other bytes than it downloads.

toolchain/package/hooked.h says how a file comes to call this.
"""

# For rules, the folder of crosstie's orders, each named as its repository is. For extensions, the hash of each URL.
_DATA = "CROSSTIE_DATA"

_ARCHIVES = (".tar", ".gz", ".tgz", ".xz", ".txz", ".zst", ".tzst", ".bz2", ".tbz", ".zip")
_DOWNLOADED = struct(success = True, sha256 = "", integrity = "")

def _changed(value, **changes):
    members = {name: getattr(value, name) for name in dir(value) if name not in ("to_json", "to_proto")}
    return struct(**dict(members, **{name: new for name, new in changes.items() if name in members}))

def _first(url):
    return url if type(url) == "string" else url[0]

def _texts(value):
    if type(value) == "dict":
        return {str(key): str(item) for key, item in value.items()}
    return [str(item) for item in value] if type(value) in ("list", "tuple") else str(value)

def _report(ctx, **facts):
    print("crosstie reports " + json.encode(dict(facts, repository = ctx.name)))  # buildifier: disable=print

def _is_git(ctx, arguments):
    return hasattr(ctx.attr, "remote") and str(arguments[0]) == "git" and "--version" not in arguments

def _until_it_downloads(ctx):
    def stop(*_args, **_kwargs):
        _report(ctx, downloads = True)
        fail("crosstie has seen enough")

    def execute(arguments, *args, **kwargs):
        return stop() if _is_git(ctx, arguments) else ctx.execute(arguments, *args, **kwargs)

    return _changed(ctx, download = stop, download_and_extract = stop, execute = execute)

def _refuse(what, cause, cure):
    fail("crosstie: %s\n  %s\n  %s" % (what, cause, cure))

def _with_folder(ctx, order, facts):
    """The `ctx` that unpacks the order's folder in place of the rule's archive. It notes what happens in `facts`."""
    name, folder, root = order["name"], order["folder"], str(ctx.path(".")) + "/"

    def unpack(output, rename_files = None, **_kwargs):
        if "place" in facts or rename_files:
            fail("it unpacks several archives, or renames files")
        facts["place"] = str(ctx.path(output))[len(root):]
        copied = ctx.execute([order["crosstie"], "copy-sources", folder, ctx.path(output)], timeout = 86400)
        if copied.return_code:
            fail(copied.stderr)

    def download_and_extract(_url = None, output = "", *_args, **kwargs):
        unpack(output, **kwargs)
        return _DOWNLOADED

    def download(url, output = "", *args, **kwargs):
        if "place" in facts or not _first(url).endswith(_ARCHIVES):
            return ctx.download(url, output, *args, **kwargs)
        ctx.file(output)
        facts["archive"] = str(ctx.path(output))
        return _DOWNLOADED if kwargs.get("block", True) else struct(wait = lambda: _DOWNLOADED)

    def extract(archive, output = "", *args, **kwargs):
        if str(ctx.path(archive)) == facts.get("archive"):
            unpack(output, **kwargs)
        else:
            facts["reads"].append("")
            ctx.extract(archive, output, *args, **kwargs)

    def is_wanted(path, command):
        """`command` applies the patch. Both Bazel and `patch` would apply some patches a second time."""
        facts["patches"].append(path.basename)
        if order["skips_all"] or path.basename in order["skipped"]:
            return False
        exactly = " --dry-run -F0 -f -s"
        if ctx.execute(["sh", "-c", "! %s%s && %s%s -R" % (command, exactly, command, exactly)]).return_code == 0:
            _refuse(
                "%s has %s already" % (folder, path.basename),
                "Bazel would apply that patch of @%s a second time" % name,
                "add %s/%s to repositories.skip_patches, or %s for all its patches" % (name, path.basename, name),
            )
        return True

    def patch(patch_file, strip = 0, **kwargs):
        path = ctx.path(patch_file)
        if is_wanted(path, "patch -p%d <'%s'" % (strip, str(path).replace("'", "'\\''"))):
            ctx.patch(patch_file, strip, **kwargs)

    def execute(arguments, *args, **kwargs):
        done = struct(return_code = 0, stdout = "", stderr = "")
        if _is_git(ctx, arguments):
            if "init" in arguments:
                unpack(arguments[-1])
            return done
        last = str(arguments[-1])
        command = last if last.startswith("patch ") else "false"
        for label in getattr(ctx.attr, "patches", []):
            path = ctx.path(label) if type(label) == "Label" else None
            if path and last.endswith("< %s" % path) and not is_wanted(path, command):
                return done
        facts["reads"].append("")
        return ctx.execute(arguments, *args, **kwargs)

    def reading(method, parameter, position = 0):
        def read(*args, **kwargs):
            path = str(ctx.path(kwargs[parameter] if parameter in kwargs else args[position])) + "/"
            inside = path[len(root):] if path.startswith(root) else None

            # A rule asks for its own folder's path in order to fill it.
            if inside or (inside == "" and "place" in facts):
                facts["reads"].append(inside.rstrip("/"))
            return getattr(ctx, method)(*args, **kwargs)

        return read

    attributes = {"strip_prefix": ""} if hasattr(ctx.attr, "remote") else {}
    if order["skips_all"]:
        attributes["patch_cmds"] = []
    return _changed(
        ctx,
        attr = _changed(ctx.attr, **attributes),
        download = download,
        download_and_extract = download_and_extract,
        execute = execute,
        extract = extract,
        patch = patch,
        path = reading("path", "path"),
        read = reading("read", "path"),
        rename = reading("rename", "src"),
        symlink = reading("symlink", "target"),
        template = reading("template", "template", 1),
    )

def _run_rule(implementation, ctx):
    path = ctx.path(_DATA + "/" + ctx.name)
    if not path.exists:
        return implementation(ctx)
    order = json.decode(ctx.read(path, **({"watch": "no"} if hasattr(ctx, "watch") else {})))
    given = [name for name in dir(ctx.attr) if getattr(ctx.attr, name)]
    _report(ctx, attributes = {name: _texts(getattr(ctx.attr, name)) for name in given})
    facts = {"patches": [], "reads": []}
    if order["task"] == "supply":
        implementation(_with_folder(ctx, order, facts))
    else:
        implementation(_until_it_downloads(ctx))
    _report(ctx, finished = facts)
    return None

def hook_repository_rule(implementation, **arguments):
    return dict(arguments, implementation = lambda ctx: _run_rule(implementation, ctx))

def _with_hash(method):
    """With its hash, Bazel finds a download in its cache."""

    def download(url, output = "", sha256 = "", *args, **kwargs):
        scheme, _, rest = _first(url).partition("://")
        host, slash, path = rest.partition("/")
        known = _DATA.get("%s://%s%s%s" % (scheme, host.rpartition("@")[2], slash, path), "")
        return method(url, output, sha256 or ("" if kwargs.get("integrity") else known), *args, **kwargs)

    return download

def hook_module_extension(implementation, **arguments):
    def run(ctx):
        hashed = {name: _with_hash(getattr(ctx, name)) for name in ("download", "download_and_extract")}
        return implementation(_changed(ctx, **hashed))

    return dict(arguments, implementation = run)
