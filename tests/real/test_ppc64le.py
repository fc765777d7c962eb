"""ppc64le, cross-built with Debian's gcc and run under qemu."""

from harness import on, program


@on("7")
def test_either_name_of_the_cpu_finds_the_toolchain(ws):
    ws.env.update(CC=program("powerpc64le-linux-gnu-gcc"), CC_FOR_BUILD="gcc")
    build = """
        cc_binary(name = "app", srcs = ["app.c"])
        [platform(name = cpu, constraint_values = ["@platforms//cpu:" + cpu, "@platforms//os:linux"])
         for cpu in ["ppc", "ppc64le"]]
    """
    ws.write({"BUILD": build, "app.c": '#include <stdio.h>\nint main(void) { return !puts("ran"); }'})
    for cpu in ("ppc", "ppc64le"):
        ws.bazel("build", f"--platforms=//:{cpu}", "//:app").succeeded()
        qemu = (program("qemu-ppc64le"), "-L", "/usr/powerpc64le-linux-gnu")
        assert ws.run_bare(*qemu, ws.output("app")).succeeded().stdout == "ran\n"
