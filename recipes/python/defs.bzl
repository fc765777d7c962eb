"""What rules_python's repository of an interpreter defines."""

interpreter = str(Label("//:python"))
