"""The py_runtime that is built into Bazel 4 to 7."""

def _py_runtime(python, **attributes):  # buildifier: disable=unused-variable
    native.py_runtime(**attributes)

python_rules = struct(can_precompile = False, py_runtime = _py_runtime, PyRuntimeInfo = PyRuntimeInfo)
