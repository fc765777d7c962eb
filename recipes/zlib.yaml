format: 1
repositories: [zlib, net_zlib]
headers: [zlib.h, zconf.h]
version: {header: zlib.h, macro: ZLIB_VERSION}
targets:
  "//:zlib": {pkg-config: zlib, library: z}
  "//:z": {alias: "//:zlib"}
  "//:zlib-ng": {alias: "//:zlib"}
  "//:net_zlib": {alias: "//:zlib"}
