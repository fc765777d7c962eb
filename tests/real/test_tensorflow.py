"""TensorFlow builds with no network, from examples/tensorflow/crosstie.yaml alone."""

import re

from harness import on
from projects import BUILD_TIMEOUT
from tensorflow_source import EXAMPLE, STATUS_TEST, set_up_tensorflow

ADD = """
import numpy, tflite_runtime.interpreter as lite
model = lite.Interpreter("tensorflow/lite/testdata/add.bin")
model.allocate_tensors()
x, y = model.get_input_details()[0], model.get_output_details()[0]
model.set_tensor(x["index"], numpy.full(x["shape"], 2, numpy.float32))
model.invoke()
print("result", numpy.unique(model.get_tensor(y["index"])))
"""


@on("6-debian-workspace")
def test_status_test_passes(private_ws, flavour):
    ws = private_ws(flavour)
    prefix = set_up_tensorflow(ws)
    ws.stock("test", STATUS_TEST).failed("Error downloading")

    # Debian 12's Skylib is older than the pin, so it takes a name.
    ws.write({"crosstie.yaml": "repositories: {site: skylib}"})
    listing = ws.crosstie("repos", STATUS_TEST, timeout=BUILD_TIMEOUT).succeeded(
        r"^com_google_protobuf +built +3\.21\.9 +3\.21\.12 +the network$",
        r"^rules_jvm_external +loaded ",
        r"^  site: \[abseil, benchmark, double_conversion, googletest, nsync, protobuf, python, skylib\]$",
    )
    assert re.findall(r"# (\w+): FOLDER", listing.stdout) == ["eigen_archive", "ml_dtypes"]

    assert len(EXAMPLE.read_text().splitlines()) <= 25
    ws.write({"crosstie.yaml": EXAMPLE})
    ws.bazel("test", "-c", "fastbuild", STATUS_TEST, timeout=BUILD_TIMEOUT).succeeded(
        f"^{STATUS_TEST} +PASSED"
    )
    test = ws.output("tensorflow/tsl/platform/status_test")
    ws.run("ldd", test, env={"LD_LIBRARY_PATH": prefix / "lib"}).succeeded(f"{prefix}/lib/libabsl_status")
    ws.crosstie("repos", "-c", "fastbuild", STATUS_TEST, timeout=BUILD_TIMEOUT).succeeded(
        "^These targets need no network"
    )


@on("6-debian-workspace")
def test_lites_own_script_builds_a_wheel_that_runs(private_ws, flavour):
    ws = private_ws(flavour)
    prefix = set_up_tensorflow(ws)
    ws.write({"crosstie.yaml": EXAMPLE})
    ws.generate(timeout=BUILD_TIMEOUT).succeeded()
    ws.prepend_path(ws.toolchain / "bin")
    script = "tensorflow/lite/tools/pip_package/build_pip_package_with_bazel.sh"
    # -O0 only to take minutes in place of an hour.
    flags = "--define=tflite_with_xnnpack=false --copt=-O0 --host_copt=-O0"
    ws.run("bash", script, env={"CUSTOM_BAZEL_FLAGS": flags}, timeout=BUILD_TIMEOUT).succeeded()

    [wheel] = ws.root.glob("tensorflow/lite/tools/pip_package/gen/tflite_pip/python3/dist/*.whl")
    ws.run("python3", "-m", "zipfile", "-e", wheel, ws.host / "wheel").succeeded()
    env = {"PYTHONPATH": ws.host / "wheel", "LD_LIBRARY_PATH": prefix / "lib"}
    ws.run(prefix / "bin/python3", "-c", ADD, env=env).succeeded(r"^result \[6\.\]$")
