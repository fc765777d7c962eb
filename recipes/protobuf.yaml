format: 1
repositories: [com_google_protobuf, protobuf]
headers: [google/protobuf, "utf8_*.h"]
needs: [abseil]
rules: [bazel, protobuf.bzl]
# Its rules would download a protoc, and refuse one of another version than theirs. Ours must be that of the headers.
flags-on: [allow_nonstandard_protoc]
flags-off: [prefer_prebuilt_protoc]
# Its releases are 21.12 and 29.3; each language puts a number of its own before that.
version: {header: google/protobuf/stubs/common.h, macro: GOOGLE_PROTOBUF_VERSION, digits: 3, parts: 2, program: protoc}
targets:
  "//:protobuf": {pkg-config: protobuf, library: protobuf}
  "//:protobuf_lite": {pkg-config: protobuf-lite, library: protobuf-lite}
  # Code that asks only for the headers takes the symbols from another shared library, which the site's is.
  "//:protobuf_headers": &whole {alias: "//:protobuf"}
  "//:json": *whole
  "//:json_util": *whole
  "//:protobuf_nowkt": *whole
  "//src/google/protobuf": *whole
  "//third_party/utf8_range": &utf8 {pkg-config: utf8_range}
  "//third_party/utf8_range:utf8_validity": *utf8
  "//:differencer": *whole
  "//:delimited_message_util": *whole
  "//:field_mask_util": *whole
  "//:time_util": *whole
  "//:type_resolver": *whole
  "//:cc_wkt_protos": *whole
  "//:protoc_lib": {library: protoc, deps: "//:protobuf"}
  "//src/google/protobuf/compiler:importer": *whole
  "//src/google/protobuf/compiler:protoc": {alias: "//:protoc"}
  "//:protoc": {program: protoc}
  "//src/google/protobuf/compiler:protoc_minimal": {alias: "//:protoc"}
  "//:proto_api": {source: python/google/protobuf/proto_api.h}
  "//python:proto_api": {source: python/google/protobuf/proto_api.h}
  "//:protobuf_python": {python: protobuf}
  "//:well_known_types_py_pb2": {python: protobuf}
  "//:cc_toolchain": {rule: "//:protos.bzl%cc_toolchain"}
  "//python:python_toolchain": {rule: "//:protos.bzl%python_toolchain"}
  "//:well_known_protos": &files {rule: "//:protos.bzl%well_known_files"}
  "//:well_known_type_protos": *files
  "//:cc_wkt_protos_genproto": &imports {rule: "//:protos.bzl%well_known_imports"}
  "//:protobuf_python_genproto": *imports
  "//:well_known_types_py_pb2_genproto": *imports
  "//:any_proto": &proto {rule: "//:protos.bzl%well_known_proto"}
  "//:api_proto": *proto
  "//:compiler_plugin_proto": *proto
  "//:descriptor_proto": *proto
  "//:duration_proto": *proto
  "//:empty_proto": *proto
  "//:field_mask_proto": *proto
  "//:source_context_proto": *proto
  "//:struct_proto": *proto
  "//:timestamp_proto": *proto
  "//:type_proto": *proto
  "//:wrappers_proto": *proto
  "//:{name}_cc_proto": *whole
  "//src/google/protobuf:{name}_proto": {alias: "//:{name}_proto"}
  "//src/google/protobuf/compiler:{name}": &compiler {alias: "//:protoc_lib"}
  "//src/google/protobuf/compiler/{language}:{name}": *compiler
  "//src/google/protobuf:{name}": *whole
  "//src/google/protobuf/io:{name}": *whole
  "//src/google/protobuf/json:{name}": *whole
  "//src/google/protobuf/stubs:{name}": *whole
  "//src/google/protobuf/util:{name}": *whole
