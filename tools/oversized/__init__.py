"""Input that is too large, for tools/refusals.py."""
