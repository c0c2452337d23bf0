"""The sizes past which army files are refused. docs/armies.md lists them for users."""

FILE_BYTES = 64_000_000  # of one file, once unzipped
SHEET_BYTES = 20_000_000  # of a spreadsheet, likewise
SHEET_ROWS = 5_000
SHEET_COLUMNS = 200
ARCHIVE_BYTES = 500_000_000  # of a download, and of all that it unpacks to
ARCHIVE_FILES = 5_000
NESTING = 40  # of entries, groups, conditions or selections
UNIT_STEPS = 50_000  # entries visited to put one unit together
SOURCE_STEPS = 3_000_000  # and all the units of one catalogue
