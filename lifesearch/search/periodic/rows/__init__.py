"""Ships of a bounded width and any length, built one row of one phase at a time."""
