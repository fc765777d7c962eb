"""Jansson for another machine, from Debian's source, since conda-forge's package is not to be had for all of them."""

from harness import installed


def cross_compiled_jansson(site, cc, ar):
    """Returns a prefix with its headers and a static library."""
    source = installed("sources/jansson")
    # The settings for Android assume only C99, and so spare us `configure`.
    headers = {"jansson.h": source / "src/jansson.h", "jansson_config.h": source / "android/jansson_config.h"}
    prefix = site.install("jansson", {f"include/{name}": path for name, path in headers.items()})
    (prefix / "lib").mkdir()
    (prefix / "jansson_private_config.h").write_text("#define HAVE_STDINT_H 1\n#define HAVE_UNISTD_H 1\n")
    flags = ("-c", "-w", "-DHAVE_CONFIG_H", "-I.", "-Iinclude")
    site.run(cc, *flags, *sorted(source.glob("src/*.c")), cwd=prefix).succeeded()
    site.run(ar, "rcs", "lib/libjansson.a", *sorted(prefix.glob("*.o")), cwd=prefix).succeeded()
    return prefix
