"""All that generated code may import: these names, and every function that is marked `@builtin`.

Compiled modules that users keep depend on it: add, never change.
"""

# ruff: noqa: F401
from botalk.runtime import planning
from botalk.runtime.bdi.beliefs import (
    belief,
    belief_at,
    belief_count,
    beliefs,
    believe,
    believed,
    forget,
    forget_all,
    named_belief,
    new_belief,
)
from botalk.runtime.bdi.messages import BROADCAST, Reference
from botalk.runtime.bdi.perceptions import activate, add_perception, deactivate, is_active, remove_perception
from botalk.runtime.bdi.plans import (
    add_plan,
    capture,
    clear_mind,
    detrigger,
    is_triggered,
    own_plan,
    remove_plan,
    trigger,
)
from botalk.runtime.bdi.reporting import Contained
from botalk.runtime.builtins import data, drawing, goals, numbers, queries, rng, rules, society
from botalk.runtime.builtins.asserting import compared, denied, joined
from botalk.runtime.builtins.control import bound, each, turns, until
from botalk.runtime.builtins.explaining import note_operand, note_value
from botalk.runtime.builtins.registry import BUILTINS
from botalk.runtime.builtins.sending import held, only, tell_new, tell_true
from botalk.runtime.builtins.world import gamestate, order, sense
from botalk.runtime.limits.meter import next_pass
from botalk.runtime.linking import begin_module
from botalk.runtime.values.access import (
    entry,
    item,
    key_of,
    keys_of,
    length,
    name_of,
    put,
    removed_of,
    source_of,
    truth_of,
    update,
)
from botalk.runtime.values.copying import entries_of
from botalk.runtime.values.kinds import NUMBERS
from botalk.runtime.values.operators import (
    add,
    at_least,
    at_most,
    divide,
    equal,
    fallback,
    greater,
    in_range,
    join,
    lazy_fallback,
    less,
    modulo,
    multiply,
    negate,
    numeric_at_least,
    numeric_at_most,
    numeric_greater,
    numeric_less,
    subtract,
)

globals().update(BUILTINS)
