# It installs nothing that has its version.
format: 1
repositories: [bzip2, org_bzip_bzip2]
headers: [bzlib.h]
targets:
  "//:bz2": {pkg-config: bzip2, library: bz2}
  "//:bzip2": {program: bzip2}
