format: 1
repositories: [double_conversion, double-conversion]
headers: [double-conversion]
version: {pkg-config: double-conversion}
targets:
  "//:double-conversion": {pkg-config: double-conversion, library: double-conversion}
