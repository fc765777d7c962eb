format: 1
repositories: [jsoncpp_git, jsoncpp]
headers: [json]
subfolders: [jsoncpp]
version: {header: json/version.h, macro: JSONCPP_VERSION_STRING}
targets:
  "//:jsoncpp": {pkg-config: jsoncpp, library: jsoncpp}
