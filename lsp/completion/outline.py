"""The names that one file defines, picked from its tokens so that no mistake hides them."""

from dataclasses import dataclass, field

from botalk.lsp.completion.code import UNKNOWN, Code, Route


@dataclass
class Belief:
    # As they are spelled, with any quotes.
    keys: dict[str, None] = field(default_factory=dict)
    entries: dict[str, Route] = field(default_factory=dict)

    def add_entry(self, name: str, value: Route) -> None:
        if name and self.entries.get(name, UNKNOWN).kind == "unknown":
            self.entries[name] = value


@dataclass
class Outline:
    name: str = ""
    uses: list[str] = field(default_factory=list)
    sections: set[str] = field(default_factory=set)
    beliefs: dict[str, Belief] = field(default_factory=dict)
    plans: list[str] = field(default_factory=list)
    goals: list[str] = field(default_factory=list)
    perceptions: list[str] = field(default_factory=list)
    commands: dict[str, list[str]] = field(default_factory=dict)

    def belief(self, name: str) -> Belief:
        return self.beliefs.setdefault(name, Belief())

    def note(self, code: Code, colon: int) -> None:
        """Takes in what the keyword before this colon introduces."""
        sign, keyword, name = code.kinds[colon - 2], code.kinds[colon - 1], code.name(colon + 1)
        match sign, keyword:
            case _, "Agent" if colon == 1:
                self.name = name
            case _, "Uses" if not self.sections:
                self.uses = _listed(code, colon + 1)
            case _, "Belief" if name:
                belief, key = self.belief(name), code.tokens[colon + 3]
                spelled = key.kind == "NUMBER" or code.name(colon + 3)
                if spelled and code.makes_belief(colon + 3):
                    belief.keys[key.text] = None
            case "*", "On":
                for each in _listed(code, colon + 1):
                    self.belief(each)
            case "+" | "$", "Plan" if name:
                self.plans.append(name)
            case "*", "Achieves" if name:
                self.goals.append(name)
            case "+", "Perception" if name:
                self.perceptions.append(name)
            case "+", "Command" if name:
                labels = _listed(code, colon + 3) if code.kinds[colon + 2] == "[" else []
                self.commands.setdefault(name, labels)


def _listed(code: Code, place: int) -> list[str]:
    names = [code.name(place)]
    while code.kinds[place + 1] == ",":
        place += 2
        names.append(code.name(place))
    return [name for name in names if name]
