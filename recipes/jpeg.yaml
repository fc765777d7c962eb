format: 1
repositories: [libjpeg_turbo]
headers: [jpeglib.h, jerror.h, jmorecfg.h, jconfig.h]
version: {pkg-config: libjpeg}
targets:
  "//:jpeg": {pkg-config: libjpeg, library: jpeg}
