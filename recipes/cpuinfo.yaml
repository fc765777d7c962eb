format: 1
repositories: [cpuinfo]
headers: [cpuinfo.h]
targets:
  "//:cpuinfo": {pkg-config: libcpuinfo, library: cpuinfo}
  "//:cpuinfo_with_unstripped_include_path": {alias: "//:cpuinfo"}
