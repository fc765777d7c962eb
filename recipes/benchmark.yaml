format: 1
repositories: [com_google_benchmark, com_github_google_benchmark, google_benchmark]
headers: [benchmark]
version: {pkg-config: benchmark}
targets:
  "//:benchmark": {pkg-config: benchmark, library: [benchmark, pthread]}
  "//:benchmark_main": {library: benchmark_main, deps: "//:benchmark"}
