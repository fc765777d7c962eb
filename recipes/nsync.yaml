format: 1
repositories: [nsync]
headers: ["nsync*.h"]
targets:
  "//:nsync_cpp": {library: [nsync_cpp, pthread]}
  "//:nsync": {library: [nsync, pthread]}
  "//:nsync_headers": headers
