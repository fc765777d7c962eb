format: 1
repositories: [cython]
version: {program: cython}
targets:
  "//:cython_binary": {program: cython}
