# The packages that rules_python's own tools import, such as py_wheel.
format: 1
part-of: python
repositories: ["rules_python/{extension}/pypi__{package}", "pypi__{package}"]
targets:
  "//:lib": {python: "{package}"}
