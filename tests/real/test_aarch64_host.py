"""crosstie built for aarch64, and run under qemu."""

from harness import CHECKOUT, installed, program
from jansson import cross_compiled_jansson


def test_it_plans_a_compile_as_on_a_native_aarch64_machine(site):
    cross, libraries = program("aarch64-linux-gnu-gcc"), installed("aarch64-libraries")
    jansson = cross_compiled_jansson(site, cross, program("aarch64-linux-gnu-ar"))
    flags = (
        f"CPPFLAGS=-I{libraries}/include -I{jansson}/include",
        f"LDFLAGS=-L{libraries}/lib -L{jansson}/lib -Wl,-rpath,{libraries}/lib",
    )
    folders = (f"BUILD={site.host}/build", f"PREFIX={site.host}/prefix")
    site.run(
        "make", "-C", CHECKOUT, "install", f"CC={cross}", "CFLAGS=-O0 -Werror", *flags, *folders
    ).succeeded()

    qemu = (program("qemu-aarch64"), "-L", "/usr/aarch64-linux-gnu")
    crosstie = (*qemu, site.host / "prefix/bin/crosstie")
    site.env.update(
        CC=cross, CPATH=site.install("include", {"llvm/Stray.h": "", "answer.h": "#define ANSWER 0"})
    )
    site.run(*crosstie, "generate", "--bazel-version", "7.7.1").succeeded()
    assert "platforms" not in (site.toolchain / "bazelrc").read_text(), "taken for a cross build"

    site.write(
        {"a.c": "#include <answer.h>\nint main(void) { return ANSWER; }", "b.c": "#include <llvm/Stray.h>"}
    )
    site.run_bare(*qemu, site.toolchain / "bin/cc", "a.c", "-o", "a").succeeded()
    site.run_bare(*qemu, "a").succeeded()
    site.run_bare(*qemu, site.toolchain / "bin/cc", "-c", "b.c").failed("llvm/Stray.h came from")
