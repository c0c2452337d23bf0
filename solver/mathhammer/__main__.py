import sys

from mathhammer.cli import main, program

if __name__ == "__main__":
    if sys.orig_argv[1:3] == ["-m", "mathhammer"]:
        program()
    else:  # another program, such as a notebook with `%run`, may own the process
        sys.exit(main())
