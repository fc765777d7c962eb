# The project's hermetic interpreter.
format: 1
repositories: [python, "python_3_{minor}", "python3_{minor}"]
version: {python: .}
variables: [TF_PYTHON_VERSION, HERMETIC_PYTHON_VERSION]
targets:
  "//:python": &interpreter {program: .}
  "//:python3": *interpreter
  "//:python_headers": {python-include: .}
