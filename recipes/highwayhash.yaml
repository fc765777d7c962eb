format: 1
repositories: [highwayhash]
headers: [highwayhash]
targets:
  "//:highwayhash": {library: highwayhash}
  "//:{name}": {library: highwayhash}
