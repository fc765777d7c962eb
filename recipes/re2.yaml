format: 1
repositories: [com_googlesource_code_re2, com_google_re2, re2]
headers: [re2]
needs: [abseil]
# No version: re2.pc has that of its ABI, and the headers have none.
targets:
  "//:re2": {pkg-config: re2, library: re2}
