"""CUDA with clang and with conda-forge's nvcc, and ROCm with hipcc."""

import pytest

from cases import gpu
from harness import conda_clang, installed, on, program

CLANG_COPTS = (*gpu.CUDA_COPTS, "-Wno-unknown-cuda-version")
ROCM_COPTS = ("-x", "rocm", "--offload-arch=gfx906", "--offload-arch=gfx90a")


def use_clang(site, how):
    site.env["CUDA_HOME"] = installed("cuda12")
    if how == "as the C++ compiler":
        site.env.update(conda_clang().env)
    else:
        site.write({"crosstie.yaml": f"cuda: {{compiler: {conda_clang().cxx}}}"})


@on("7")
@pytest.mark.parametrize("how", ["as the C++ compiler", "beside gcc"])
def test_clang_links_a_library_with_just_the_architectures_asked_for(ws, how):
    gpu.set_up(ws, CLANG_COPTS, gpu.link_cudart(installed("cuda12/targets/x86_64-linux")))
    use_clang(ws, how)
    gpu.check_build(ws)
    assert gpu.architectures(ws, ws.output("app")) == ["sm_75.cubin", "sm_86.cubin", "sm_86.ptx"]


def test_clangs_device_pass_is_audited(site):
    use_clang(site, "as the C++ compiler")
    gpu.check_device_pass_is_audited(site, "-x", "cuda")


def test_clangs_depfile_has_the_headers_of_each_architecture(site):
    use_clang(site, "as the C++ compiler")
    source = '#if __CUDA_ARCH__ == 750\n#include "a.h"\n#elif __CUDA_ARCH__\n#include "b.h"\n#endif'
    site.write({"kernel.cc": source, "a.h": "", "b.h": ""})
    site.generate().succeeded()
    site.cc(*CLANG_COPTS, "-MD", "-MF", "kernel.d", "-c", "kernel.cc", "-o", "kernel.o").succeeded()
    assert {"a.h", "b.h"} <= set((site.root / "kernel.d").read_text().split())


def test_nvcc_12_in_condas_layout_with_clang_as_its_host(site):
    """jaxlib's way. Its CUDA_HOME holds only a link to nvcc, whose last pass needs a macro of its own."""
    site.env.update(conda_clang().env, CUDA_HOME=installed("cuda12/targets/x86_64-linux"))
    # This nvcc cannot parse conda's newer C++ library.
    site.env["CXXFLAGS"] = "--sysroot=/ --gcc-toolchain=/usr --target=x86_64-linux-gnu"
    site.generate().succeeded()
    flags = ("-x", "cuda", "-std=c++17", "-nvcc_options=ftz=true", "--cuda-gpu-arch=sm_80")
    site.write({"kernel.cc": "__global__ void k() {}\nvoid f() { auto g = [] __device__ {}; }"})
    site.cc(*flags, "-c", "kernel.cc", "-o", "kernel.o").succeeded()
    assert gpu.architectures(site, "kernel.o") == ["sm_80.cubin"]


@on("7")
def test_a_hip_kernel_compiles_and_links(ws):
    program("hipcc")
    gpu.set_up(ws, ROCM_COPTS, "-lamdhip64")
    gpu.check_build(ws)
    built = ws.output("app").read_bytes()
    found = [name for name in ("gfx803", "gfx906", "gfx90a") if f"amdhsa--{name}".encode() in built]
    assert found == ["gfx906", "gfx90a"]


def test_a_hip_source_gets_the_gpus_of_the_projects_rc_file(site):
    program("hipcc")
    site.write(
        {".bazelrc": "build --repo_env=TF_ROCM_AMDGPU_TARGETS=gfx906", "a.cc": "__global__ void k() {}"}
    )
    site.generate().succeeded()
    site.cc("-x", "rocm", "-c", "a.cc", "-o", "a.o").succeeded()
    assert b"amdhsa--gfx906" in (site.root / "a.o").read_bytes()


def test_hips_device_pass_is_audited(site):
    program("hipcc")
    gpu.check_device_pass_is_audited(site, *ROCM_COPTS[:3])


def test_hipcc_gets_the_host_compilers_standard_and_no_word_for_its_shell(site):
    program("hipcc")
    site.write({"a b.hip": "static_assert(__cplusplus >= 201703L);\nstruct { int a; } s;\nint i = VALUE;"})
    site.generate().succeeded()
    site.cc("--offload-arch=gfx906", "-DVALUE=s.a", "-c", "a b.hip", "-o", "$out.o").succeeded()
    assert (site.root / "$out.o").exists()
