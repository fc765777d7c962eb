format: 1
repositories: [boringssl, openssl]
headers: [openssl/opensslv.h, "openssl/*.h"]
# No version: what projects pin is BoringSSL, which counts differently.
targets:
  "//:crypto": {pkg-config: libcrypto, library: crypto}
  "//:ssl": {pkg-config: libssl, library: [ssl, crypto]}
