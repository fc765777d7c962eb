# The repository that pip_parse makes for each package.
format: 1
part-of: python
repositories: ["pypi_{package}"]
targets:
  "//:pkg": {python: "{package}"}
  "//:numpy_headers": {python-include: [numpy/_core/include, numpy/core/include]}
