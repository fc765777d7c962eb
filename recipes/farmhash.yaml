format: 1
repositories: [farmhash_archive]
headers: [farmhash.h]
targets:
  "//:farmhash": {library: farmhash}
