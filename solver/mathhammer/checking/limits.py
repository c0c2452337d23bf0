"""The sizes past which samples are refused. docs/checking.md lists them for users."""

FILE_BYTES = 50_000_000  # of samples, of a suite's cases, or of a simulator's reply
RAW_OUTCOMES = 20_000_000
CELLS = FILE_BYTES  # in a table whose short rows have been filled out
LISTED_OUTCOMES = 100_000  # each with its figure
NUMBER = 10**15  # floating point holds every whole number up to it
TRIALS = NUMBER
