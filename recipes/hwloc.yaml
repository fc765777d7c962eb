format: 1
repositories: [hwloc]
headers: [hwloc.h, "hwloc/*.h", hwloc/autogen]
version: {pkg-config: hwloc}
targets:
  "//:hwloc": {pkg-config: hwloc, library: hwloc}
