"""Results as the commands print them: words and pictures for a person, or JSON for a program."""
