# The project's hermetic interpreter.
format: 1
repositories: [python, "python_3_{minor}", "python3_{minor}"]
# rules_python writes these itself, and projects register their targets by names that they compute.
except: ["python{version}_toolchains"]
version: {python: .}
variables: [TF_PYTHON_VERSION, HERMETIC_PYTHON_VERSION]
targets:
  "//:python": &interpreter {program: .}
  "//:python3": *interpreter
  "//:python_headers": {python-include: .}
