"""A module for each command, whose `run` takes the options and returns what to print."""
