format: 1
repositories: [arm_neon_2_x86_sse]
headers: [NEON_2_SSE.h]
targets:
  "//:arm_neon_2_x86_sse": headers
