format: 1
repositories: [libjpeg_turbo]
headers: [jpeglib.h, jerror.h, jmorecfg.h, jconfig.h, turbojpeg.h]
version: {pkg-config: libjpeg}
targets:
  "//:jpeg": {pkg-config: libjpeg, library: jpeg}
  "//:libjpeg_turbo": {alias: "//:jpeg"}
  "//:turbojpeg": {pkg-config: libturbojpeg, library: turbojpeg}
