format: 1
repositories: [nasm]
version: {program: nasm}
targets:
  "//:nasm": {program: nasm}
