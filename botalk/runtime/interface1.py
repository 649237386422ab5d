"""What modules compiled by release 0.1 import. Users keep those, so nothing here may change."""

# ruff: noqa: F401
from functools import partial

from botalk.runtime import linking
from botalk.runtime.bdi.beliefs import (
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
from botalk.runtime.builtins.asserting import assert_that, compared, denied, joined
from botalk.runtime.builtins.control import bound, each, fail, turns, until
from botalk.runtime.builtins.data import append, contains, copy, remove, reverse, sort, sort_by, split
from botalk.runtime.builtins.numbers import (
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
from botalk.runtime.builtins.rng import random, random_int
from botalk.runtime.builtins.sending import (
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
from botalk.runtime.builtins.society import agents, die, stop
from botalk.runtime.builtins.world import gamestate, log, order, sense, speak
from botalk.runtime.legacy import Interface1Module
from botalk.runtime.limits.meter import next_pass
from botalk.runtime.planning import find_plan
from botalk.runtime.values.access import (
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
from botalk.runtime.values.operators import (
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

begin_module = partial(linking.begin_module, kind=Interface1Module)
