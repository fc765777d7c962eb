"""With no interpreter, the package must load whether or not there are Python rules."""

python_rules = None
