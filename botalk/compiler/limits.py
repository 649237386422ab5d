"""How large a source file may be. Past any of these it gets the error `limit`."""

MAX_LINES = 100_000
MAX_MEGABYTES = 16
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024

# Counted within one clause or command. Python itself refuses more than 20.
MAX_NESTED_LOOPS = 18
MAX_NESTED_BLOCKS = 64
MAX_NESTED_BRACKETS = 64
MAX_BRANCHES = 2_000
# SWI-Prolog crashes on reading a term some ten times as deep.
MAX_EXPRESSION_DEPTH = 1_500

# Reading stops at this many syntax errors.
MAX_ERRORS = 100
