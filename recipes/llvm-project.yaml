format: 1
repositories: [llvm-project]
headers: [llvm, llvm-c, mlir, mlir-c]
version: {header: llvm/Config/llvm-config.h, macro: LLVM_VERSION_STRING}
targets:
  "//llvm:Support": {library: LLVM}
  "//llvm:llvm-{name}": {program: "llvm-{name}"}
  "//llvm:FileCheck": {program: FileCheck}
  "//mlir:mlir-{name}": {program: "mlir-{name}"}
  "//mlir:include/{path}": {alias: "//:include/{path}"}
  # The rules of tblgen.bzl find the installed .td files by themselves.
  "//mlir:{name}TdFiles": empty
  "//mlir:{name}": {library: [MLIR, LLVM]}
  "//llvm:{name}": {library: LLVM}
