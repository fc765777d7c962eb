format: 1
repositories: [freetype]
headers: [ft2build.h, freetype]
subfolders: [freetype2]
# Its .pc file has the version of its ABI.
version: {header: freetype/freetype.h, macro: [FREETYPE_MAJOR, FREETYPE_MINOR, FREETYPE_PATCH]}
targets:
  "//:freetype": {pkg-config: freetype2, library: freetype}
