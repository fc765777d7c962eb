format: 1
repositories: [zlib, net_zlib]
headers: [zlib.h, zconf.h]
# The registry's BUILD file, like protobuf's, copies them there.
header-places: [zlib/include/zlib.h, zlib/include/zconf.h]
version: {header: zlib.h, macro: ZLIB_VERSION}
targets:
  "//:zlib": {pkg-config: zlib, library: z}
  "//:z": {alias: "//:zlib"}
  "//:zlib-ng": {alias: "//:zlib"}
  "//:net_zlib": {alias: "//:zlib"}
