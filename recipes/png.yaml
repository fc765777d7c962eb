format: 1
repositories: [png, libpng]
headers: [png.h, pngconf.h, pnglibconf.h]
subfolders: ["libpng*"]
version: {header: png.h, macro: PNG_LIBPNG_VER_STRING}
targets:
  "//:png": {pkg-config: libpng, library: png}
  "//:libpng": {alias: "//:png"}
