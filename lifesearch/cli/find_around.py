"""`lifesearch find stator` and `lifesearch find catalyst`: still cells round a pattern that is given."""

import click

COMMANDS: tuple[click.Command, ...] = ()
