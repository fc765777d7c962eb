format: 1
repositories: [gif, giflib]
headers: [gif_lib.h]
version: {header: gif_lib.h, macro: [GIFLIB_MAJOR, GIFLIB_MINOR, GIFLIB_RELEASE]}
targets:
  "//:gif": {library: gif}
  "//:giflib": {alias: "//:gif"}
