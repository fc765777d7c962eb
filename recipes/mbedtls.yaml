# Its module has one target for three libraries.
format: 1
repositories: [mbedtls]
headers: [mbedtls, psa]
version: {header: mbedtls/version.h, macro: MBEDTLS_VERSION_STRING, pkg-config: mbedtls}
targets:
  "//:mbedtls": {library: [mbedtls, mbedx509, mbedcrypto], optional: tfpsacrypto}
