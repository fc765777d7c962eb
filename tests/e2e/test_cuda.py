"""CUDA with nvcc. The other GPU compilers are in ../real/test_gpu.py."""

import pytest

from cases import gpu
from harness import conda_gcc, installed, on, program

NVCC_COPTS = (*gpu.CUDA_COPTS, "-nvcc_options=relaxed-constexpr", "-nvcc_options", "ftz=true")
EMPTY = ("-x", "cuda", "-c", "empty.cc", "-o", "empty.o")


@pytest.fixture
def cuda(site):
    site.write({"empty.cc": ""})
    site.env["CUDA_HOME"] = gpu.toolkit()
    return site


@on("7")
def test_a_library_links_with_just_the_architectures_asked_for(ws):
    gpu.set_up(ws, NVCC_COPTS, gpu.link_cudart(gpu.toolkit()))
    ws.env["CUDA_HOME"] = gpu.toolkit()
    ws.stock("build", "//:kernel").failed("unrecognized command-line option|language cuda not recognized")
    gpu.check_build(ws)
    assert gpu.architectures(ws, ws.output("app")) == ["sm_75.cubin", "sm_86.cubin", "sm_86.ptx"]


@on("7")
def test_the_kernel_runs(ws):
    gpu.skip_without_a_gpu()
    gpu.set_up(ws, (*NVCC_COPTS, "--cuda-include-ptx=sm_75"), gpu.link_cudart(gpu.toolkit()))
    assert ws.bazel("run", "//:app", "run", env={"CUDA_HOME": gpu.toolkit()}).succeeded().stdout == "41"


def test_one_run_gives_the_object_and_a_depfile_with_real_paths(cuda):
    folder = gpu.pollute(cuda)
    runs = cuda.host / "runs"
    nvcc = (gpu.toolkit() / "bin/nvcc").resolve()
    cuda.prepend_path(cuda.script("bin/nvcc", f'echo "$*" >>{runs}; exec {nvcc} "$@"').parent)
    del cuda.env["CUDA_HOME"]
    # As conda's activation does. That compiler would get none of the flags.
    cuda.env["NVCC_APPEND_FLAGS"] = "-ccbin=/usr/bin/g++"
    cuda.generate().succeeded()
    runs.write_text("")  # generation has asked it too
    flags = ("-x", "cuda", "-Os", "-DPROJECT_TEXT=0", "-isystem", "vendor", "-fgpu-flush-denormals-to-zero")
    cuda.cc(*flags, "-MD", "-c", "kernel.cu.cc", "-o", "kernel.o").succeeded()
    [run] = runs.read_text().splitlines()
    assert "--ftz=true" in run
    listed = set((cuda.root / "kernel.d").read_text().split())
    assert {"kernel.o:", "device_only.h", "vendor/llvm/Version.h", f"{folder}/neighbour.h"} <= listed


def test_a_template_kernel_is_visible_to_other_files(cuda):
    """nvcc 13 makes it static and hidden, unless it is told otherwise."""
    kernel = "template <int N> __global__ void k()"
    cuda.write({"k.cu": f"{kernel} {{}}\ntemplate __global__ void k<1>();"})
    cuda.generate().succeeded()
    cuda.cc("-fPIC", "-c", "k.cu", "-o", "k.o").succeeded()
    cuda.run("readelf", "-sW", "k.o").succeeded(r"FUNC +(WEAK|GLOBAL) +DEFAULT +\d+ _Z1kILi1EEvv$")


def test_the_device_pass_is_audited(cuda):
    gpu.check_device_pass_is_audited(cuda, "-x", "cuda")


def test_a_projects_own_crosstool_uses_us_as_the_host_compiler(cuda):
    """It runs nvcc once for the depfile, in which Bazel would refuse a view, and once for the object."""
    folder = gpu.pollute(cuda)
    cuda.generate().succeeded()
    nvcc = ((gpu.toolkit() / "bin/nvcc").resolve(), f"--compiler-bindir={cuda.toolchain}/bin/cc", "-x", "cu")
    flags = ("-DPROJECT_TEXT=0", "--compiler-options", "-isystem vendor -Os", "kernel.cu.cc")
    env = {"PATH": "/usr/bin:/bin"}
    assert f"{folder}/neighbour.h" in cuda.run_bare(*nvcc, *flags, "-M", env=env).succeeded().stdout.split()
    cuda.run_bare(*nvcc, *flags, "-c", "-o", "kernel.o", env=env).succeeded()
    assert b"$HOME `d`" in (cuda.root / "kernel.o").read_bytes()


def test_header_parsing_writes_its_output(cuda):
    cuda.write({"a.h": "__global__ void kernel();"})
    cuda.generate().succeeded()
    cuda.cc("-xc++-header", "-fsyntax-only", "-x", "cuda", "-c", "a.h", "-o", "a.h.processed").succeeded()
    assert (cuda.root / "a.h.processed").exists()


def test_a_name_that_nvccs_shell_would_expand_is_refused(cuda):
    cuda.generate().succeeded()
    cuda.cc("-x", "cuda", "-c", "empty.cc", "-o", "a$b.o").failed(r"cannot take the file name a\$b.o")


def test_a_host_compiler_that_nvcc_refuses(cuda):
    cuda.generate(env={**conda_gcc().env, "CUDA_HOME": installed("cuda12")}).succeeded()
    failure = cuda.cc(*EMPTY)
    failure.failed("unsupported GNU version", "refuses the host compiler", "target.cxx", "cuda.path")


def test_a_gpu_compile_with_no_gpu_compiler(site, machine):
    machine.remove("/usr/bin/hipcc", "/usr/bin/nvcc")
    site.write({"empty.cc": ""})
    site.generate().succeeded()
    site.cc(*EMPTY).failed("empty.cc needs a CUDA compiler", "cuda.path or cuda.compiler")
    site.cc("-x", "rocm", "-c", "empty.cc").failed("empty.cc needs a HIP compiler", "ROCM_PATH")
    machine.remove("/usr/local/cuda")
    site.generate(env={"CC": program("clang")}).succeeded()
    site.cc(*EMPTY).failed("empty.cc needs a CUDA compiler", "cuda.path")


def test_a_named_toolkit_must_exist(site):
    site.write({"crosstie.yaml": "cuda: {path: /no/cuda}"})
    site.generate().failed("/no/cuda is not a folder", "cuda.path", status=2)
