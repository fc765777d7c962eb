format: 1
repositories: [com_github_grpc_grpc, grpc]
headers: [grpcpp, grpc, "grpc++"]
needs: [abseil, protobuf]
rules: [bazel]
version: {pkg-config: "grpc++"}
targets:
  "//:grpc++": {pkg-config: "grpc++", library: ["grpc++", grpc, gpr, "absl_*"]}
  "//:grpc++_unsecure": {pkg-config: "grpc++_unsecure", library: ["grpc++_unsecure", grpc_unsecure, gpr, "absl_*"]}
  "//:grpc++_reflection": {library: "grpc++_reflection", deps: "//:grpc++", alwayslink: true}
  "//:grpc": {pkg-config: grpc, library: [grpc, gpr]}
  "//:grpc_unsecure": {pkg-config: grpc_unsecure, library: [grpc_unsecure, gpr]}
  "//:gpr": {pkg-config: gpr, library: gpr}
  "//:grpc++_codegen_proto": {alias: "//:grpc++"}
  "//:grpc++_public_hdrs": headers
  "//src/compiler:grpc_cpp_plugin": {program: grpc_cpp_plugin}
  "//src/compiler:grpc_python_plugin": {program: grpc_python_plugin}
