"""site: cuda on conda-forge's packages, with the compiler in one prefix and the libraries in another."""

import re
from pathlib import Path

from harness import installed

VERSIONS = """
    #include <cstdio>
    #include <cublas_v2.h>
    #include <cudnn.h>
    #include <nccl.h>
    #include <nvshmem_host.h>
    int main() {
        int nccl, major, minor, patch;
        ncclGetVersion(&nccl);
        nvshmemx_vendor_get_version_info(&major, &minor, &patch);
        std::printf("%zu %d %d.%d.%d", cudnnGetVersion(), nccl, major, minor, patch);
        return cublasGetProperty(MAJOR_VERSION, &major);
    }
    """


def as_number(version):
    major, minor, patch = map(int, version.split("."))
    return str(major * 10000 + minor * 100 + patch)


def test_the_tree_alone_builds_a_program_with_the_versions_that_it_declares(site):
    host = installed("cuda12-libraries")
    site.env["CUDA_HOME"] = installed("cuda12/targets/x86_64-linux")
    assert not site.generate("--site=cuda", "--dep-prefix", host).succeeded().stderr
    rc = (site.toolchain / "bazelrc").read_text()
    variables = dict(re.findall(r"^common '?--repo_env=(\w+)=([^'\n]*)", rc, re.MULTILINE))
    (tree,) = {Path(variables[f"LOCAL_{part}_PATH"]) for part in ("CUDA", "CUDNN", "NCCL", "NVSHMEM")}
    assert variables["HERMETIC_CUDA_VERSION"] == "12.6.0"
    for name in ("bin/ptxas", "nvvm/libdevice/libdevice.10.bc", "lib/stubs/libcuda.so", "lib/libcupti.so.12"):
        assert (tree / name).is_file()
    # The prefix has both, but one is not CUDA's, and the other has no headers.
    for name in ("include/iconv.h", "lib/libnvrtc.so.12"):
        assert (host / name).exists()
        assert not (tree / name).exists()

    site.write({"versions.cc": VERSIONS})
    libraries = ("-lcublas", "-lcudnn", "-lnccl", "-lnvshmem_host", "-Wl,--allow-shlib-undefined")
    site.run("g++", f"-I{tree}/include", "versions.cc", f"-L{tree}/lib", *libraries).succeeded()
    cudnn, nccl, nvshmem = (variables[f"HERMETIC_{part}_VERSION"] for part in ("CUDNN", "NCCL", "NVSHMEM"))
    ran = site.run("./a.out", env={"LD_LIBRARY_PATH": f"{tree}/lib:{host}/lib"}).succeeded()
    assert ran.stdout.split() == [as_number(cudnn), as_number(nccl), nvshmem]
