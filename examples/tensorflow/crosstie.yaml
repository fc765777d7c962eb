# TensorFlow 2.14.1 with no network: see docs/offline.md. Put this file in TensorFlow's folder.
repositories:
  site: [
    abseil, benchmark, double-conversion, googletest, nsync, protobuf, python, skylib,
    # For TensorFlow Lite's wheel:
    cpuinfo, farmhash, flatbuffers, gemmlowp, neon-2-sse, pthreadpool, pybind11,
  ]
  sources:
    eigen_archive: ../sources/eigen
    ml_dtypes: ../sources/ml_dtypes
    # For TensorFlow Lite's wheel:
    fft2d: ../sources/fft2d
    ruy: ../sources/ruy
  absent: auto
