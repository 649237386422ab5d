"""Problems for `!FindPlan`, a way to ask an agent, and a plain model to check its answers against."""

from functools import cache
from itertools import product

from simulation import Transcript, load

import botalk


class Problem(Transcript):
    """`beliefs` maps (name, key) to data."""

    def __init__(self, operators, beliefs, goal):
        super().__init__()
        self.operators, self.beliefs, self.goal = operators, beliefs, goal

    def state(self, agent, name):
        return getattr(self, name.lower())

    def call(self, command):
        self.answer = command.arguments["Steps"]

    def ask(self):
        society = botalk.Society(self)
        agent = society.add(_asker())
        society.step()
        for (name, key), data in self.beliefs.items():
            society.tell(agent, name, key, data)
        society.step()
        return self

    def plan(self):
        assert not self.ask().faults
        return self.answer

    def is_solved_by(self, steps):
        state = self.beliefs
        for step in steps:
            operator = self.operators[step["Operator"]]
            binding = {f"?{name}": value for name, value in step.items() if name != "Operator"}
            if binding not in _bindings(operator, state):
                return False
            state = _after(operator, binding, state)
        return self._is_goal(state)

    def has_plan(self):
        """By visiting every state."""
        states, seen = [self.beliefs], set()
        for state in states:
            if self._is_goal(state):
                return True
            for operator in self.operators.values():
                for binding in _bindings(operator, state):
                    after = _after(operator, binding, state)
                    content = frozenset((slot, frozenset(data.items())) for slot, data in after.items())
                    if content not in seen:
                        seen.add(content)
                        states.append(after)
        return False

    def _is_goal(self, state):
        return bool(_bindings(self.goal if isinstance(self.goal, dict) else {"Needs": self.goal}, state))


@cache
def _asker():
    return load("""Agent: Asker
        InitCommands: { +Command: Answer['Steps']; }
        InitPlans: {
            +Plan: Ask { *Execute: { wait 1; !Answer[!FindPlan[!Gamestate:Operators, !Gamestate:Goal]]; } }
            !Trigger[Ask];
        }""")


def _is_variable(term):
    return isinstance(term, str) and term.startswith("?")


def _matches(pattern, binding, state):
    name, key, *data = pattern
    for (held_name, held_key), held in state.items():
        if held_name == name:
            pairs = [(key, held_key)] + [(term, held.get(entry)) for entry, term in dict(*data).items()]
            bound = dict(binding)
            if all(
                value is not None and bound.setdefault(term, value) == value
                if _is_variable(term)
                else term == value
                for term, value in pairs
            ):
                yield bound


def _bindings(operator, state):
    found = [{}]
    for need in operator.get("Needs", []):
        found = [bound for binding in found for bound in _matches(need, binding, state)]
    unless = operator.get("Unless", [])
    return [binding for binding in found if not any(list(_matches(p, binding, state)) for p in unless)]


def _after(operator, binding, state):
    state = dict(state)
    for name, key in operator.get("Deletes", []):
        state.pop((name, binding.get(key, key)), None)
    for name, key, *data in operator.get("Adds", []):
        state[name, binding.get(key, key)] = {at: binding.get(term, term) for at, term in dict(*data).items()}
    return state


def _at(thing, place):
    return ["At", thing, {"Place": place}]


def blocks(count, random):
    def towers():
        order = random.sample(range(count), count)
        below = ["Table", *order]
        return {block: "Table" if random.random() < 0.25 else below[at] for at, block in enumerate(order)}

    hand, free, under = ["Hand", "Empty"], ["Clear", "?Block"], ["Clear", "?Under"]
    on_table, on_block, held = (_at("?Block", place) for place in ("Table", "?Under", "Hand"))
    operators = {
        "PickUp": {"Needs": [hand, free, on_table], "Adds": [held], "Deletes": [hand, free]},
        "PutDown": {"Needs": [held], "Adds": [hand, free, on_table]},
        "Stack": {"Needs": [held, under], "Adds": [hand, free, on_block], "Deletes": [under]},
        "Unstack": {
            "Needs": [hand, free, on_block, ["Block", "?Under"]],
            "Adds": [held, under],
            "Deletes": [hand, free],
        },
    }
    start = towers()
    beliefs = {("At", block): {"Place": place} for block, place in start.items()} | {("Hand", "Empty"): {}}
    beliefs |= {("Clear", block): {} for block in start if block not in start.values()}
    beliefs |= {("Block", block): {} for block in start}
    return Problem(operators, beliefs, [_at(block, place) for block, place in towers().items()])


def gripper(count):
    robot = ["Robot", "Me", {"Room": "?Room"}]
    operators = {
        "Move": {"Needs": [["Room", "?Room"]], "Adds": [robot]},
        "Pick": {
            "Needs": [robot, _at("?Ball", "?Room"), ["Hand", "?Hand"]],
            "Unless": [_at("?Other", "?Hand")],
            "Adds": [_at("?Ball", "?Hand")],
        },
        "Drop": {"Needs": [robot, ["Hand", "?Hand"], _at("?Ball", "?Hand")], "Adds": [_at("?Ball", "?Room")]},
    }
    beliefs = {slot: {} for slot in [("Room", "A"), ("Room", "B"), ("Hand", "Left"), ("Hand", "Right")]}
    beliefs |= {("Robot", "Me"): {"Room": "A"}} | {("At", ball): {"Place": "A"} for ball in range(count)}
    return Problem(operators, beliefs, [_at(ball, "B") for ball in range(count)])


def logistics(cities, parcels, random):
    here = ["Vehicle", "?Vehicle", {"Place": "?Place"}]
    operators = {
        "Go": {"Needs": [["Serves", "?Route", {"Vehicle": "?Vehicle", "Place": "?Place"}]], "Adds": [here]},
        "Load": {"Needs": [here, _at("?Parcel", "?Place")], "Adds": [_at("?Parcel", "?Vehicle")]},
        "Unload": {"Needs": [here, _at("?Parcel", "?Vehicle")], "Adds": [_at("?Parcel", "?Place")]},
    }
    routes = [(f"Truck{c}", f"{kind}{c}") for c, kind in product(range(cities), ("Port", "Shop", "Mill"))]
    places = [place for _, place in routes]
    routes += [("Plane", f"Port{city}") for city in range(cities)]
    beliefs = {("Serves", at): {"Vehicle": who, "Place": place} for at, (who, place) in enumerate(routes)}
    beliefs |= {("Vehicle", who): {"Place": place} for who, place in routes}
    beliefs |= {("At", parcel): {"Place": random.choice(places)} for parcel in range(parcels)}
    return Problem(operators, beliefs, [_at(parcel, random.choice(places)) for parcel in range(parcels)])


def pigeons(count):
    """One hole too few, which only trying everything can show."""
    seat = {
        "Needs": [["Flying", "?Bird"], ["Hole", "?Hole"]],
        "Adds": [["Seated", "?Bird"]],
        "Deletes": [["Flying", "?Bird"], ["Hole", "?Hole"]],
    }
    beliefs = {("Flying", n): {} for n in range(count)} | {("Hole", n): {} for n in range(1, count)}
    return Problem({"Seat": seat}, beliefs, [["Seated", bird] for bird in range(count)])


def vast(count):
    """Its one operator has `count` to the sixth power bindings."""
    needs = [["Thing", f"?{name}"] for name in "ABCDEF"]
    beliefs = {("Thing", n): {} for n in range(count)}
    return Problem({"Mix": {"Needs": needs, "Adds": [["Mixed", "?A"]]}}, beliefs, [["Mixed", "Gold"]])


def small(random):
    def pattern(variables):
        terms = ["a", "b", *variables, *variables]
        data = {entry: random.choice([*terms, None]) for entry in "XY" if random.random() < 0.3}
        return [random.choice("PQR"), random.choice(terms), data]

    def some(least, most, variables):
        return [pattern(variables) for _ in range(random.randint(least, most))]

    def operator():
        needs = some(0, 2, ["?U", "?V"])
        bound = [term for _, key, data in needs for term in (key, *data.values()) if _is_variable(term)]
        parts = {"Needs": needs, "Unless": some(0, 1, [*bound, "?W"]), "Adds": some(1, 2, bound)}
        return parts | {"Deletes": [deleted[:2] for deleted in some(0, 2, bound)]}

    beliefs = {(name, key): data for name, key, data in some(1, 5, [])}
    operators = {f"Op{n}": operator() for n in range(random.randint(3, 7))}
    # Goals drawn blindly are nearly all trivial or hopeless, so most of this one comes from a walk.
    state = beliefs
    for _ in range(12):
        moves = [(parts, binding) for parts in operators.values() for binding in _bindings(parts, state)]
        state = _after(*random.choice(moves), state) if moves else state
    reached = [[*slot, data] for slot, data in state.items()]
    goal = {"Needs": reached + some(0, 1, ["?G"]), "Unless": some(0, 1, ["?G"])}
    return Problem(operators, beliefs, goal)
