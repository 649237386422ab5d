"""The limits of a hosted world, beyond a member's budget. docs/hosting.md states them for users."""

MOST_MEMBERS = 100
MOST_NAME = 40

# A worker's CPU time for one request, after which the system ends it.
STEP_SECONDS = 5
CHECK_SECONDS = 20
LOAD_SECONDS = 60
# A worker that uses no CPU, and does not answer, is ended after this long.
SILENCE_SECONDS = 120
# Python, the compiler and Prolog take some of this, and a save or a look at a mind copies what agents hold.
BASE_MEGABYTES = 400
MEGABYTES_FOR_EACH_BUDGETED = 8
CHECK_MEGABYTES = 1000

MOST_LINES_A_TURN = 100
MOST_LINE = 1000
# Of a module's name, as it is shown.
MOST_MODULE = 100
