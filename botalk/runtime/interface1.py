"""All that generated code may import. Compiled modules that users keep depend on it: add, never change."""

# ruff: noqa: F401
from botalk.runtime.access import (
    entry,
    item,
    key_of,
    keys_of,
    length,
    name_of,
    put,
    source_of,
    truth_of,
    update,
)
from botalk.runtime.asserting import assert_that, compared, denied, joined
from botalk.runtime.beliefs import (
    belief,
    belief_at,
    belief_count,
    beliefs,
    believe,
    believed,
    forget,
    forget_all,
    new_belief,
)
from botalk.runtime.chance import random, random_int
from botalk.runtime.control import bound, each, fail, turns, until
from botalk.runtime.copying import copy
from botalk.runtime.data import append, contains, remove, reverse, sort, sort_by, split
from botalk.runtime.linking import begin_module
from botalk.runtime.mail import (
    BROADCAST,
    Reference,
    abandon,
    achieve,
    ask,
    forget_how,
    held,
    only,
    send_forget,
    tell,
    tell_how,
    tell_new,
)
from botalk.runtime.meter import next_pass
from botalk.runtime.numeric import (
    absolute,
    atan2,
    ceil,
    cos,
    distance,
    fixed,
    floor,
    larger,
    number,
    power,
    round_half_up,
    sin,
    smaller,
    sqrt,
)
from botalk.runtime.operators import (
    add,
    at_least,
    at_most,
    divide,
    equal,
    greater,
    less,
    modulo,
    multiply,
    negate,
    subtract,
)
from botalk.runtime.outside import agents, die, gamestate, log, order, sense, speak, stop
from botalk.runtime.perceptions import activate, add_perception, deactivate, is_active, remove_perception
from botalk.runtime.planning import find_plan
from botalk.runtime.plans import (
    add_plan,
    capture,
    clear_mind,
    detrigger,
    is_triggered,
    own_plan,
    remove_plan,
    trigger,
)
from botalk.runtime.reporting import Contained
