"""Starting and ending intentions, and finding the plans for a goal."""

from collections import Counter

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.dropping import close, drop
from botalk.runtime.bdi.posting import charged_copy
from botalk.runtime.bdi.reporting import report
from botalk.runtime.bdi.runs import Call, Intention, Options, Stop
from botalk.runtime.faults import Failure, Fault, LimitFault, Overweight
from botalk.runtime.limits.bounds import INTENTION_WEIGHT, MAX_INTENTIONS, MESSAGE_WORK
from botalk.runtime.limits.budget import too_many_intentions
from botalk.runtime.limits.meter import build, charge, meter, spend
from botalk.runtime.values.code import Place
from botalk.runtime.values.kinds import Value

# When a limit is passed, a goal with more intentions than this is taken to be part of the cause.
_CROWD = 1000


def options_for(me: Agent, goal: str) -> Options:
    known = me.own_agenda().options
    if goal in known:
        return known[goal]
    spend(len(me.plans) >> 1)
    charge(len(me.plans))
    held = (state.plan for state in me.plans.values())
    plans = [plan for plan in held if goal in (plan.name, plan.achieves) and not plan.on]
    plans.sort(key=lambda plan: plan.rank)
    arities = {len(plan.parameters) for plan in plans}
    found = Options(tuple(plans), arities.pop() if len(arities) == 1 else -1)
    # Goals can be computed, so those with no plan are without number.
    if plans:
        known[goal] = found
    return found


def no_plan(goal: str) -> Failure:
    charge(30 + (len(goal) >> 7))
    return Failure(f"no plan for `{goal}` applies")


def start_intention(me: Agent, call: Call, sender: int, place: Place) -> Intention:
    society, agenda = me.society, me.own_agenda()
    meter.impure = True
    try:
        if agenda.overflowed_in == society.turn:
            raise LimitFault("this agent passed a limit with its intentions, and starts no more in this turn")
        if len(agenda.intentions) >= MAX_INTENTIONS:
            raise Overweight(f"more than {MAX_INTENTIONS:,} intentions: are they started without end?")
        if meter.account is not None and len(agenda.intentions) >= meter.account.budget.intentions:
            raise too_many_intentions(meter.account.budget)
        build(2 * INTENTION_WEIGHT + len(call.arguments), MESSAGE_WORK)
    except Overweight:
        _drop_crowds(me, call.goal)
        raise
    plans = options_for(me, call.goal).plans
    agenda.last_id += 1
    made = Intention(
        agenda.last_id, call, plans[0].rank if plans else 0, next(society.sequence), sender, place
    )
    agenda.intentions[made.id] = agenda.watched[made.id] = made
    me.needs_think = True
    society.awake.add(me.id)
    if society.observer is not None:
        society.observer.intended(me, place, made.id, call.goal, call.arguments, sender)
    return made


def _drop_crowds(me: Agent, goal: str) -> None:
    """If only the run that met the limit ended, the others would meet it again in every turn."""
    agenda = me.own_agenda()
    agenda.overflowed_in = me.society.turn
    waiting = [each for each in agenda.intentions.values() if each is not me.society.running]
    counts = Counter(each.call.goal for each in waiting)
    drop(me, [each for each in waiting if each.call.goal == goal or counts[each.call.goal] > _CROWD])


def end_intention(me: Agent, intention: Intention, outcome: Value | Fault) -> None:
    if intention.ticket and not isinstance(outcome, Fault):
        try:
            outcome = charged_copy(me, [outcome], 1)[0]
        except Fault as fault:
            outcome = fault
    if not isinstance(outcome, Fault):
        return close(me, intention, outcome, None)
    is_the_callers = intention.ticket and isinstance(outcome, Failure)
    if not (is_the_callers or (isinstance(outcome, Stop) and outcome.is_quiet)):
        report(me, outcome, otherwise=intention.place)
    close(me, intention, None, str(outcome))
    if isinstance(outcome, Overweight):
        _drop_crowds(me, intention.call.goal)
    return None
