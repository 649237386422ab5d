"""`!Draw`: a function for each shape.

Only an observer hears of a mark. The checks are made with or without one, and no work is charged, so a run is
the same either way. They leave `meter.impure` unset, so that drawing keeps no agent awake.
"""

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.marks import Mark
from botalk.runtime.bdi.places import current_place
from botalk.runtime.builtins.numbers import need_number
from botalk.runtime.builtins.registry import builtin
from botalk.runtime.faults import Fault
from botalk.runtime.values.kinds import Value
from botalk.runtime.values.text import LONGEST_VALUE, brief


@builtin
def draw_circle(me: Agent, colour: str | None, x: Value, z: Value, radius: Value) -> None:
    name = "Draw:Circle"
    x, z, radius = need_number(name, x), need_number(name, z), need_number(name, radius)
    if radius < 0:
        raise Fault(f"`!{name}` needs a radius of 0 or more, not {brief(radius)}")
    if (observer := me.society.observer) is not None:
        observer.drew(me, current_place(), Mark("Circle", colour, x, z, radius=radius))


@builtin
def draw_line(me: Agent, colour: str | None, x: Value, z: Value, to_x: Value, to_z: Value) -> None:
    name = "Draw:Line"
    x, z = need_number(name, x), need_number(name, z)
    to_x, to_z = need_number(name, to_x), need_number(name, to_z)
    if (observer := me.society.observer) is not None:
        observer.drew(me, current_place(), Mark("Line", colour, x, z, to_x=to_x, to_z=to_z))


@builtin
def draw_text(me: Agent, colour: str | None, x: Value, z: Value, text: Value) -> None:
    x, z = need_number("Draw:Text", x), need_number("Draw:Text", z)
    if (observer := me.society.observer) is not None:
        shown = text[:LONGEST_VALUE] if type(text) is str else brief(text)
        observer.drew(me, current_place(), Mark("Text", colour, x, z, text=shown))
