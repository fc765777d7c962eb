"""A link whose objects the wrapper passes on in a file that has no name."""

import pytest

from harness import program

# Python closes all but the standard streams for the programs that it starts.
SCRIPT = (
    "#!/usr/bin/python3\nimport subprocess, sys\nsys.exit(subprocess.call(['/usr/bin/g++', *sys.argv[1:]]))"
)


@pytest.mark.parametrize("driver", ["g++", "clang++", "script"])
def test_each_driver_reads_all_the_objects(site, driver):
    site.env["CXX"] = (
        site.install("bin", {"site++": SCRIPT}) / "site++" if driver == "script" else program(driver)
    )
    folder = "long/" * 40
    site.write({"main.c": "int f(void); int main(void) { return f(); }", "f.c": "int f(void) { return 7; }"})
    site.write({f"{folder}empty.a": "!<arch>"})
    site.run("gcc", "-c", "main.c", "f.c").succeeded()
    empty = f"{folder}empty.a\n" * 300
    site.write({"link.params": f"-UCROSSTIE_SITE_FLAGS\n-o\nprogram\nmain.o\n{empty}./f.o\n{empty}"})
    site.generate("--python=none").succeeded()
    site.cc("@link.params").succeeded()
    assert site.run("./program").returncode == 7
