format: 1
repositories: [snappy]
headers: ["snappy*.h"]
version: {header: snappy-stubs-public.h, macro: [SNAPPY_MAJOR, SNAPPY_MINOR, SNAPPY_PATCHLEVEL]}
targets:
  "//:snappy": {pkg-config: snappy, library: snappy}
