# The interpreters with which rules_python reads requirements. Bazel has it do so even for a hub that is replaced.
format: 1
part-of: python
repositories:
  - rules_python/python/python_3_9_host
  - rules_python/python/python_3_10_host
  - rules_python/python/python_3_11_host
  - rules_python/python/python_3_12_host
  - rules_python/python/python_3_13_host
  - rules_python/python/python_3_14_host
  - rules_python/python/python_3_15_host
targets:
  "//:python": {program: .}
