format: 1
repositories: [flatbuffers, com_github_google_flatbuffers]
headers: [flatbuffers]
version:
  header: flatbuffers/base.h
  macro: [FLATBUFFERS_VERSION_MAJOR, FLATBUFFERS_VERSION_MINOR, FLATBUFFERS_VERSION_REVISION]
  program: flatc
targets:
  "//:flatbuffers": {pkg-config: flatbuffers, library: flatbuffers}
  "//:flatc_library": {alias: "//:flatbuffers"}
  "//:runtime_cc": headers
  "//:runtime_py": {python: flatbuffers}
  "//:flatc": {program: flatc}
