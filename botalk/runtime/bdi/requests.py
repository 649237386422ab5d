"""Opening the mail that goes with another agent's goal."""

from botalk.runtime.bdi.agent import Agent
from botalk.runtime.bdi.answering import send_answer
from botalk.runtime.bdi.dropping import drop
from botalk.runtime.bdi.intentions import no_plan, options_for, start_intention
from botalk.runtime.bdi.messages import Request, Withdrawal
from botalk.runtime.bdi.posting import prepaid_copy
from botalk.runtime.bdi.reporting import report
from botalk.runtime.bdi.runs import DROPPED, Answer, Call, Intention, RemoteCall
from botalk.runtime.faults import Fault
from botalk.runtime.limits.meter import meter


def open_request(me: Agent, sender: int, request: Request) -> None:
    goal, arguments, place, ticket = request
    if not options_for(me, goal).plans:
        error = str(no_plan(goal))
    elif me.own_agenda().overflowed_in == me.society.turn:
        error = DROPPED
    else:
        try:
            call = Call(goal, *prepaid_copy(arguments))
            meter.refill(me)
            intention = start_intention(me, call, sender, place)
        except Fault as fault:
            report(me, fault, otherwise=place)
            error = str(fault)
        else:
            if ticket:
                intention.ticket = ticket
                me.own_agenda().serving[sender, ticket] = intention
            return
    if me.society.observer is not None:
        me.society.observer.refused(me, sender, request, error)
    if ticket:
        send_answer(me, sender, Answer(goal, ticket, None, error), place)


def open_answer(me: Agent, _sender: int, answer: Answer) -> None:
    agenda = me.own_agenda()
    run = agenda.asked.pop(answer.ticket, None)
    if run is None:
        return
    call = run.calls[-1]
    assert isinstance(call, RemoteCall)
    call.answer = answer._replace(result=prepaid_copy(answer.result))
    run.due = me.society.turn
    if isinstance(run, Intention):
        agenda.watched[run.id] = run
    me.society.awake.add(me.id)


def open_withdrawal(me: Agent, sender: int, withdrawal: Withdrawal) -> None:
    agenda = me.own_agenda()
    intention = agenda.serving.pop((sender, withdrawal.ticket), None)
    if intention is not None:
        # Nobody waits for its answer any more.
        intention.ticket = 0
        drop(me, [intention])
