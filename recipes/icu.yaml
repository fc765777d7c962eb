format: 1
repositories: [icu]
headers: [unicode]
version: {header: unicode/uvernum.h, macro: U_ICU_VERSION}
targets:
  "//:common": {pkg-config: icu-uc, library: [icuuc, icudata]}
  "//:icuuc": {alias: "//:common"}
  "//:headers": headers
  "//icu4c/source/common:{name}": {alias: "//:common"}
  "//icu4c/source/i18n:{name}": {pkg-config: icu-i18n, library: icui18n, deps: "//:common"}
