format: 1
repositories: [boringssl, openssl]
headers: [openssl/opensslv.h, "openssl/*.h"]
replaces: [boringssl]
version: {pkg-config: libcrypto}
targets:
  "//:crypto": {pkg-config: libcrypto, library: crypto}
  "//:ssl": {pkg-config: libssl, library: [ssl, crypto], deps: "//:crypto"}
  "//:openssl": {alias: "//:ssl"}
