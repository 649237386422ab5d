"""The limits, and the faults for passing them."""

from botalk.runtime.faults import LimitFault

MAX_PASSES = 2_048_000
# A unit of work takes about as long as visiting one item.
MAX_WORK = 20_000_000
MAX_CALL_DEPTH = 500
MAX_NESTING = 500
MAX_INTENTIONS = 250_000
MAX_ITEMS = 1_000_000
MAX_TEXT = 10_000_000
# Of all that one agent holds, in units of about 32 bytes.
MAX_WEIGHT = 12_000_000
# These three are for the whole society, and the first two for one turn.
MAX_MAIL = 4_000_000
MAX_MAIL_BYTES = 400_000_000
MAX_AGENTS = 1_000_000
# What an intention, and each call that a run is inside, weigh apart from their values.
INTENTION_WEIGHT = 16
CALL_WEIGHT = 12

TOO_MANY_MESSAGES = f"more than {MAX_MAIL:,} messages in one turn"
TOO_HEAVY_MAIL = f"more than {MAX_MAIL_BYTES // 1_000_000} MB of mail in one turn"
TOO_MANY_AGENTS = f"more than {MAX_AGENTS:,} agents"

CALL_WORK = 2
# For each further round of rules that read their own name.
ROUND_WORK = 100
GOAL_WORK = 4
# What leaves an agent is kept or printed, so a loop may do it less often than it may compute.
MESSAGE_WORK = 10
OUTPUT_WORK = 40
# Only a budget counts these: coming to an agent, starting or resuming a clause, and raising a fault.
VISIT_WORK = 25
START_WORK = 10
FAULT_WORK = 200
# Nor does anything else count queueing an event for one handler, or dropping one run.
EVENT_WORK = 8
DROP_WORK = 30


def too_many(what: str) -> LimitFault:
    return LimitFault(f"more than {MAX_ITEMS:,} {what}")


def too_long() -> LimitFault:
    return LimitFault(f"a text of more than {MAX_TEXT:,} characters")


def too_deep() -> LimitFault:
    return LimitFault(f"a value nested more than {MAX_NESTING} deep")
