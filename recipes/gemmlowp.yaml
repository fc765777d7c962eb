format: 1
repositories: [gemmlowp]
headers: [public/gemmlowp.h, "public/*.h", fixedpoint, internal, meta, profiling, eight_bit_int_gemm]
subfolders: [gemmlowp]
targets:
  "//:gemmlowp": {library: pthread}
  "//:fixedpoint": headers
  "//:profiler": headers
  "//:eight_bit_int_gemm": {library: [eight_bit_int_gemm, pthread]}
