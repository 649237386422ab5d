"""What helpers have answered, so that a turn which is played again goes the same way whatever they do."""

from collections import Counter
from collections.abc import Sequence

from botalk.helpers.functions import Function
from botalk.runtime import Agent, Fault
from botalk.runtime.values.kinds import Value

# The turn, the agent, the command and a hash of its arguments.
_Question = tuple[int, int, str, int]


class Tape:
    def __init__(self) -> None:
        # For each time that a question was asked: the result, or the text of the fault.
        self._answers: dict[tuple[_Question, int], tuple[Value, str | None]] = {}
        # How often each has been asked in this play of a turn. Going back makes a new society.
        self._asked: Counter[_Question] = Counter()
        self._play: tuple[object, int] | None = None

    def call(self, me: Agent, function: Function, arguments: Sequence[object]) -> Value:
        """Raises Fault."""
        if self._play != (me.society, me.turn):
            self._play, self._asked = (me.society, me.turn), Counter()
        question = me.turn, me.id, function.name, hash(repr(arguments))
        self._asked[question] += 1
        key = question, self._asked[question]
        if key not in self._answers:
            try:
                self._answers[key] = function.call(arguments), None
            except Fault as fault:
                self._answers[key] = None, str(fault)
        result, failure = self._answers[key]
        if failure is not None:
            raise Fault(failure)
        return result
