# `site: cuda`: what goes into the one tree that the CUDA repository rules of rules_ml_toolchain, XLA and TensorFlow read.
#
# include, lib and bin match the names that are taken from a folder shared with other software. A folder of the
# toolkit's own gives all that it has. A folder whose `main` file differs from the first one found holds another
# version, and gives nothing of that part. Each part that is installed sets its variables. `macros` are in its main
# header, or in `version_header`.

toolkit:
  main: {include: cuda.h, lib: libcudart.so, bin: nvcc}
  macros: [CUDA_VERSION]
  path_variables: [LOCAL_CUDA_PATH, CUDA_TOOLKIT_PATH, TF_CUDA_PATHS]
  version_variables: [HERMETIC_CUDA_VERSION]
  short_version_variables: [TF_CUDA_VERSION]
  include: [
    cuda*, cub, cublas*, cuComplex.h, cufft*, cufile*, cupti*, curand*, cusolver*, cusparse*, cccl, crt, thrust,
    nv, nvblas.h, nvfunctional, nvJitLink.h, nvml.h, nvperf_*, nvPTXCompiler.h, nvrtc.h, nvToolsExt*, nvtx3,
    builtin_types.h, channel_descriptor.h, common_functions.h, cooperative_groups*, device_*.h*, driver_*.h,
    fatbinary_section.h, generated_*_meta.h, host_config.h, host_defines.h, library_types.h, math_constants.h,
    math_functions.h, mma.h, Openacc, Openmp, "sm_[0-9]*", surface_*.h, texture_*.h, vector_functions.h*, vector_types.h,
  ]
  lib: [
    libcudart*, libcudadevrt*, libculibos*, libcublas*, libcufft*, libcufile*, libcupti*, libcurand*, libcusolver*,
    libcusparse*, libnvJitLink*, libnvperf_*, libnvptxcompiler*, libnvrtc*, libnvToolsExt*, libnvtx*, libnvvm*,
  ]
  # HEADER=VERSION, newest first: the first CUPTI with that header. The rules ask its version only to list those.
  cupti_versions: [
    cupti_range_profiler.h=2024.3.2, cupti_pmsampling.h=2024.3.0, cupti_common.h=2024.0.0, cupti.h=2020.1.0,
  ]
  # FILE=PACKAGE: what conda does not install with the compiler or the runtime.
  wanted: [lib/stubs/libcuda.so=cuda-driver-dev, include/nvml.h=cuda-nvml-dev]
  # A library is left out unless its header is installed.
  headers: {
    libcublas: cublas.h, libcufft: cufft.h, libcupti: cupti.h, libcurand: curand.h, libcusolver: cusolverDn.h,
    libcusparse: cusparse.h, libnvJitLink: nvJitLink.h, libnvrtc: nvrtc.h,
  }
  stubs: [libcu*, libnv*]
  bin: [
    nvcc, nvcc.profile, __nvcc_device_query, bin2c, crt, cu++filt, cudafe++, cuobjdump, fatbinary, nvdisasm, nvlink,
    nvprune, ptxas,
  ]

cudnn:
  main: {include: cudnn_version.h, lib: libcudnn.so}
  macros: [CUDNN_MAJOR, CUDNN_MINOR, CUDNN_PATCHLEVEL]
  path_variables: [LOCAL_CUDNN_PATH, CUDNN_INSTALL_PATH]
  version_variables: [HERMETIC_CUDNN_VERSION]
  short_version_variables: [TF_CUDNN_VERSION]
  include: [cudnn*]
  lib: [libcudnn*]

nccl:
  main: {include: nccl.h, lib: libnccl.so}
  macros: [NCCL_MAJOR, NCCL_MINOR, NCCL_PATCH]
  path_variables: [LOCAL_NCCL_PATH, NCCL_INSTALL_PATH]
  version_variables: [HERMETIC_NCCL_VERSION]
  short_version_variables: [TF_NCCL_VERSION]
  include: [nccl*]
  lib: [libnccl*]

nvshmem:
  main: {include: nvshmem.h, lib: libnvshmem_host.so}
  version_header: non_abi/nvshmem_version.h
  macros: [NVSHMEM_VENDOR_MAJOR_VERSION, NVSHMEM_VENDOR_MINOR_VERSION, NVSHMEM_VENDOR_PATCH_VERSION]
  path_variables: [LOCAL_NVSHMEM_PATH]
  version_variables: [HERMETIC_NVSHMEM_VERSION]
  include: [nvshmem*, bootstrap_device_host, device, device_host, device_host_transport, host, non_abi]
  lib: [libnvshmem*, nvshmem_*]
