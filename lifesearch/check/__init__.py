"""The checker, which decides what the searches propose and shares no code with them.

It has its own clauses for a rule and its own formulas. Stored proofs are compared with those formulas, so
they are frozen, and `tests/check/test_frozen.py` pins them by their hashes.
"""
