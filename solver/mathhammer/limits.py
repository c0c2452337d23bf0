"""The sizes past which input is refused. docs/scenario.md lists them for users."""

FILE_BYTES = 250_000
FILE_VALUES = 50_000  # counted after YAML aliases are expanded
NESTING = 20
TEXT_LENGTH = 300
LIST_LENGTH = 100

DICE_IN_EXPRESSION = 20
DIE_SIDES = 20
NUMBER = 1_000  # any one characteristic, count or dice total
ATTACKS = 10_000  # by all the copies of one weapon
MODELS = 500
WOUNDS = 2_000  # of a whole unit
ONCE_ONLY_RULES = 8  # bearing on one weapon; each may double the work

CHAIN_STATES = 20_000
CHAIN_MOVES = 400_000  # from one state to another by one kind of token
CHAIN_COUNTS = 2_000_000  # the same, where those that add differently to a stage's count differ
WORK = 300_000_000  # the engine's estimate for a scenario, in operations on short integers
MEMORY = 400_000_000  # its estimate in bytes
ENUMERATION_STEPS = 400_000
