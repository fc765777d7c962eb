# The hub that pip_parse makes. A package is an empty library: the interpreter already sees the site's.
format: 1
part-of: python
repositories: [pypi, pip, "rules_python/pip/{hub}"]
# Only the real one knows all_requirements.
rules: [requirements.bzl]
targets:
  "//{package}:pkg": {python: "{package}"}
  "//{package}": {python: "{package}"}
  "//{package}:data": empty
  "//{package}:dist_info": {python-metadata: "{package}"}
  "//numpy:numpy_headers": {python-include: [numpy/_core/include, numpy/core/include]}
