format: 1
repositories: [icu]
headers: [unicode]
version: {header: unicode/uvernum.h, macro: U_ICU_VERSION}
targets:
  "//:common": {pkg-config: icu-uc, library: [icuuc, icudata]}
  "//:icuuc": {alias: "//:common"}
  "//:headers": headers
