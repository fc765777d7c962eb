format: 1
repositories: [cython]
version: {program: [cython, cython3]}
targets:
  "//:cython_binary": {program: [cython, cython3]}
