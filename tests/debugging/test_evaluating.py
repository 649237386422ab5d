"""Looking: an expression gives its value in an agent, and the society goes on as if nobody had asked."""

import pytest
from command_line import call

import botalk
from botalk.debugging.evaluating import EvaluationError, Expression, evaluate, evaluate_in
from botalk.loading import Text, load_text
from botalk.runtime.hooks import ObservableSociety
from botalk.runtime.limits.meter import Meter, meter
from botalk.runtime.observer import Observer, runs_of
from botalk.runtime.values.text import quoted

KEEPER = """Agent: Keeper
InitBeliefs: {
    +Belief: Stock|Wood|true|{'Count': 3; 'Log': [1]};
    +Rule: Plenty|(S.key)|{'At': !Gamestate:Weather} foreach (S in Belief:Stock) if (S|Count > 2);
    +Rule: Known|(S.key) foreach (S in Belief:Stock);
}
InitPerceptions: {
    +Perception: Tick { *Perceive: { Belief:Stock|Wood|Count += !RandomInt[0, 3]; } }
    !Activate[Tick];
}
InitCommands: {
    +Command: Share['lambda'] { return 12 / lambda; }
    +Command: Horn['Times'];
    +Command: Havoc['List'] {
        !Append[List, 9];
        !Append[Belief:Stock|Wood|Log, 9];
        +Belief: Stock|Stone|true|{'Count': 5};
        +Var: Seen = [Belief:Stock|Wood|Log.length, Belief:Plenty.length];
        -Belief: Stock|Wood;
        !SendMessage:Tell|Broadcast[Belief:Stock|Stone];
        !Log['havoc'];
        !Horn[!Random];
        !Intend:Haul[List];
        !Suspend[Haul];
        !ClearMind;
        !Deactivate[Tick];
        -Plan: Main;
        !Spawn[Keeper];
        !Die;
        !Stop;
        return Seen;
    }
}
InitPlans: {
    +Plan: Haul['Load'] {
        *Execute: { while (true) { !Log[[Load, !Random, Belief:Plenty, Belief:Stock]]; wait 1; } }
        *Finally: { !Append[Load, 'dropped']; }
    }
    +Plan: Main { *Execute: { !Intend:Haul[[0]]; !Achieve:Haul[Belief:Stock|Wood|Log]; } }
    +Plan: Count { *On: Stock, -Stock as S *Execute: { !Log[S]; } }
    !Trigger[Main];
}
"""


class Recorder(botalk.World, Observer):
    """Keeps all that the world and an observer hear, and calls `on_log` in the middle of a clause."""

    def __init__(self):
        self.heard, self.living, self.on_log = [], {}, lambda: None

    def state(self, agent, name):
        return "fair" if name == "Weather" else None

    def call(self, command):
        self.heard.append(str(command))

    def log(self, agent, text):
        self.on_log()
        self.heard.append((text, meter.work, meter.passes, agent.built))

    def born(self, agent):
        self.living[agent.id] = agent

    def stored(self, agent, place, belief):
        self.heard.append(quoted(belief))


def started(path):
    world = Recorder()
    society = ObservableSociety(world)
    society.observe(world)
    module = botalk.load(path)
    society.add(module)
    society.add(module)
    society.step()
    return society, world


@pytest.fixture
def path(tmp_path):
    (tmp_path / "keeper.bt").write_text(KEEPER)
    return tmp_path / "keeper.bt"


@pytest.fixture
def keeper(path):
    return started(path)[1].living[1]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("N * 2 + !MyId;", 9),
        ("N = 4 // a comparison", True),
        ("[N * 2 foreach (N in [1, 2])]", [2, 4]),
        ("Belief:Plenty|Wood|At", "fair"),
        ("!Share['lambda': N]", 3),
        ("!IsAlreadyTriggered[Main] AND !IsActive[Tick]", True),
        ("(!Intentions)[0]|Plans", ["Main", "Haul"]),
        ("!Havoc[[]]", [2, 2]),
    ],
)
def test_values(keeper, text, value):
    assert evaluate(text, keeper, {"N": 4}) == value


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 + Cont", "there is no variable `Cont` here (column 5); did you mean `Count`?"),
        ("1 +\n !Shar[1]", "(line 2, column 3); did you mean"),
        ("1 + * 2", "expected a value after `+` (column 3)"),
        ("Belief:", "expected a name, but the text ends here"),
        ("1); !Log[2]; return (3", "(column 2)"),
        ("1; } } +Plan: P { *Execute: { return 2", "(column "),
        ("1 } } +Plan: P { *Execute: { return 2", "(column "),
        ("", "there is no expression here"),
        ("1; 2", "only one expression can stand here, and no statement (column 4)"),
        ("+Belief: A|B", "only one expression"),
        ("[!Log[1]]", "`!Log` has an effect, and looking changes nothing (column 2)"),
        ("!Achieve:Main", "`!Achieve` has an effect"),
        ("!Horn[1]", "`!Horn` has an effect"),
        ("1 / Count", "division by zero"),
        ("!Share[Count]", "division by zero, in !Share at "),
    ],
)
def test_errors_are_placed_in_the_typed_text(keeper, text, message):
    with pytest.raises(EvaluationError) as caught:
        evaluate(text, keeper, {"Count": 0})
    assert message in str(caught.value)
    assert "_Input" not in str(caught.value)


def test_random_gives_the_same_number_each_time(keeper):
    expression = Expression("!Random")
    assert expression.value(keeper) == expression.value(keeper)


def test_looking_in_the_middle_of_a_clause_and_between_turns_changes_nothing(path):
    expressions = [Expression(each) for each in ("!Havoc[List]", "[!Random, Belief:Plenty, Belief:Known]")]
    (plain, unseen), (society, world) = started(path), started(path)
    given = [1]

    def look():
        before = [getattr(meter, name) for name in Meter.__slots__]
        for agent in world.living.values():
            for expression in expressions:
                expression.value(agent, {"List": given})
        assert [getattr(meter, name) for name in Meter.__slots__] == before

    world.on_log = look
    for _ in range(5):
        look()
        society.step()
        plain.step()
    assert len(world.heard) > 20
    assert (world.heard, society.agents, society.stopped, given) == (unseen.heard, [1, 2], False, [1])


def test_looking_at_every_statement_meets_none_itself():
    def sites(expressions):
        world, met = Recorder(), []
        society = ObservableSociety(world)
        society.add(load_text(Text("keeper.bt", KEEPER), traced=True))

        def hear(agent, site):
            met.append(site.line)
            for expression in expressions:
                expression.value(agent)

        society.hear_sites(hear)
        for _ in range(4):
            society.step()
        return met, world.heard

    met, heard = sites([Expression("!Share[2]"), Expression("Belief:Plenty")])
    assert met
    assert (met, heard) == sites([])


def test_an_agent_that_was_loaded_compiled_has_its_commands(path):
    call("compile", path)
    keeper = started(path.with_suffix(".py"))[1].living[1]
    assert evaluate("[!Share[4], !Havoc[[]]]", keeper) == [3, [2, 2]]
    with pytest.raises(EvaluationError, match="Share"):
        evaluate("!Share[1, 2]", keeper)


def test_in_the_frame_of_a_run_that_waits_the_sender_is_that_runs():
    society = ObservableSociety()
    module = botalk.loads("""Agent: A InitPlans: {
        +Plan: Serve { *Execute: { wait 9; } }
        +Plan: Own { *Repeat: true *Execute: { !SendMessage:Achieve|(3 - !MyId)[Serve]; } }
        !Trigger[Own]; }""")
    for _ in range(2):
        society.add(module)
    for _ in range(4):
        society.step()
    [run] = runs_of(me := society.living[1])
    assert [evaluate_in("!Sender", me, frame) for frame in (run.frames[0], None)] == [2, 1]
