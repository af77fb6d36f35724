"""The constraints that a Spacetime takes, a file for each kind."""
