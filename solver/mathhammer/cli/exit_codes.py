"""What the command line exits with. docs/command-line.md lists them."""

DONE = 0
DIFFERENT = 1
BAD_INPUT = 2
TOO_LARGE = 3
OUR_FAULT = 70
INTERRUPTED = 130
