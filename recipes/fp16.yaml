format: 1
repositories: [FP16, fp16]
headers: [fp16.h, fp16]
targets:
  "//:FP16": headers
  "//:fp16": headers
