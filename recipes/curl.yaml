format: 1
repositories: [curl]
headers: [curl]
version: {header: curl/curlver.h, macro: LIBCURL_VERSION}
targets:
  "//:curl": {pkg-config: libcurl, library: curl}
