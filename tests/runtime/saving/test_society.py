"""What a saved or copied society keeps, beyond what generated programs reach."""

import copy
import gzip
import json
import pickle
import shutil
from pathlib import Path

import pytest
from command_line import write
from simulation import Transcript, load, main, plans

import botalk


def through_a_file(society, world):
    society.save("saved")
    return botalk.Society.restore("saved", world := type(world)()), world


WAYS = {
    "file": through_a_file,
    "deepcopy": lambda *both: copy.deepcopy(both),
    "pickle": lambda *both: pickle.loads(pickle.dumps(both)),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=WAYS)
def way(request):
    return WAYS[request.param]


def stepped(*modules, turns=1, world=None):
    world = world or Transcript()
    society = botalk.Society(world, seed=3, first_id=7)
    for module in modules:
        society.add(load(module) if isinstance(module, str) else module)
    for _ in range(turns):
        society.step()
    return society, world


def future(society, world, turns=6):
    world.lines, world.faults = [], []
    for _ in range(turns):
        society.step()
    return world.texts + [f"{fault} {fault.calls}" for fault in world.faults]


def same_future(way, society, world, turns=6):
    restored = future(*way(society, world), turns)
    assert restored == future(society, world, turns)
    return restored


def test_a_run_that_waits_as_deep_as_calls_may_go(way):
    down = """+Plan: Down['N'] { *Execute: {
        if (N == 0) { wait 2; return 0; }
        +Var: Below = !Achieve:Down[N - 1];
        return Below + N; } }"""
    source = plans(
        down + "+Plan: Main { *Execute: { +Var: Sum = !Achieve:Down[498]; !Log[Sum]; } } !Trigger[Main]"
    )
    assert same_future(way, *stepped(source)) == [str(498 * 499 // 2)]


def test_a_value_nested_far_deeper_than_python_recurses(way):
    source = main("""+Var: Chain = null; for (0 >> I < 60000) Chain = {Next: Chain};
        wait 1; +Var: N = 0; while (Chain != null) { N += 1; Chain = Chain|Next; } !Log[N];""")
    assert same_future(way, *stepped(source)) == ["60000"]


def test_a_plan_that_has_captured_itself(way):
    source = main("""+Var: Box = [];
        +Plan: Inner { *Repeat: true *Execute: { !Append[Box, Belief:Kept|Me|Plan]; !Log[Box.length]; } }
        +Belief: Kept|Me|{Plan: Inner}; !Trigger[Inner];""")
    assert same_future(way, *stepped(source, turns=3), turns=2) == ["3", "4"]


def test_numbers_and_texts_keep_their_kinds_and_frozen_values_stay_frozen(way):
    society, world = stepped(main("wait 2; !Log[Belief:Odd|Me]; Belief:Odd|Me|List[0] = 1;"))
    data = {1: 0.1 + 0.2, "1": True, 2.5: 2**53, "List": [-0.0], "Text": "\ud83d\ude00\0\n'é😀" * 9}
    society.tell(7, "Odd", "Me", data)
    society.step()
    copied, _ = way(society, world)
    assert repr(copied.beliefs(7, "Odd")["Me"].data) == repr(data)
    assert "is frozen" in same_future(way, society, world)[1]


def test_a_fault_after_the_restore_has_its_line_and_its_callers(way):
    source = plans("""
        +Plan: Inner { *Execute: { wait 2;
            !Log[1 / 0]; } }
        +Plan: Main { *Execute: { !Achieve:Inner; } } !Trigger[Main]""")
    [fault] = same_future(way, *stepped(source))
    assert "T.bt:4: fault in T#7, turn 3" in fault
    assert "in plan Main" in fault


def test_what_the_host_has_done_since_the_last_turn(way):
    greeter = load(plans("!Log[[!MyId, !Random]]; +Plan: Dying { *Execute: { !Log['bye']; } }"))
    listener = plans("+Plan: Hear { *On: A, -A as E *Execute: { !Log[E.removed]; } }", "Listener")
    society, world = stepped(greeter, listener)
    society.remove(7)
    society.add(greeter, id=20)
    society.tell(8, "A", "Me")
    society.forget(8, "A")
    copied, _ = way(society, world)
    assert (copied.agents, copied.add(greeter)) == ([7, 8, 20], 21)
    assert [text[:4] for text in same_future(way, society, world)] == ["bye", "[20,", "fals", "true"]


@pytest.mark.parametrize("turns_since", [0, 1])
def test_a_run_that_has_outlived_a_reload_keeps_its_code_and_calls_the_new_commands(way, turns_since):
    def version(word):
        source = main(
            f"wait 3; !Log['{word} plan, ' + !Word];",
            more=f"InitCommands: {{ +Command: Word {{ return '{word}'; }} }}",
        )
        return botalk.load(write(Path("t.bt"), source))

    society, world = stepped(version("old"))
    society.reload(version("new"))
    for _ in range(turns_since):
        society.step()
    assert same_future(way, society, world) == ["old plan, new"]


def test_a_restored_society_can_be_reloaded():
    path = write(Path("t.bt"), plans("+Plan: P { *Repeat: true *Execute: { !Log['old']; } } !Trigger[P]"))
    restored, world = through_a_file(*stepped(botalk.load(path)))
    restored.reload(botalk.load(write(path, path.read_text().replace("old", "new"))))
    assert future(restored, world, 1) == ["new"]


@pytest.mark.parametrize("name", ["file", "pickle"])
def test_in_another_folder_modules_are_still_versions_of_their_files(name, tmp_path, monkeypatch):
    def version(path, word):
        more = f"InitCommands: {{ +Command: Word {{ return '{word}'; }} }}"
        return botalk.load(write(path, main("while (true) { wait 1; !Log[!Word]; }", more=more)))

    society, world = stepped(version(Path("t.bt"), "first"))
    society.reload(version(tmp_path / "t.bt", "second"))
    monkeypatch.chdir(write(Path("elsewhere/note"), "").parent)
    restored, its_world = WAYS[name](society, world)
    assert future(restored, its_world, 1) == ["second"]
    restored.reload(version(Path("../t.bt"), "third"))
    assert future(restored, its_world, 1) == ["third"]


def test_in_a_copy_of_its_folder_a_society_reloads_the_copied_files(monkeypatch):
    source = plans("+Plan: P { *Repeat: true *Execute: { !Log['old']; } } !Trigger[P]")
    stepped(botalk.load(write(Path("t.bt"), source)))[0].save("saved")
    monkeypatch.chdir(write(Path("copy/t.bt"), source.replace("old", "new")).parent)
    restored = botalk.Society.restore("../saved", world := Transcript())
    restored.reload(botalk.load("t.bt"))
    assert future(restored, world, 1) == ["new"]


def test_the_files_may_be_gone_or_changed_and_two_modules_may_have_one_name(way):
    modules = []
    for word in "ab":
        write(
            Path(word, "common.bt"),
            f"Agent: Common InitCommands: {{ +Command: Word {{ return '{word}'; }} }}",
        )
        write(Path(word, "child.bt"), "Agent: Child Uses: Common InitPlans: { !Log['child ' + !Word]; }")
        source = main("wait 2; !Log[!Word]; !Spawn[Child];", name="T Uses: Common")
        modules.append(botalk.load(write(Path(word, "t.bt"), source)))
    shutil.rmtree("a")
    write(Path("b/common.bt"), "broken")
    assert same_future(way, *stepped(*modules)) == ["a", "b", "child a", "child b"]


def test_modules_that_are_named_by_their_files(way):
    for file in "first", "second", "kid":
        commands = f"InitCommands: {{ +Command: {file.title()} {{ return '{file}'; }} }}"
        write(Path(f"{file}.bt"), f"Agent: Lib {commands} InitPlans: {{ !Log['{file} is born']; }}")
    source = main("wait 1; !Log[!First + !Second]; !Spawn[Kid];", name="T Uses: first, First, Second")
    society, world = stepped(botalk.load(write(Path("t.bt"), source)))
    assert same_future(way, society, world) == ["firstsecond", "kid is born"]


def test_a_large_group_read_by_position(way):
    source = main("""for (0 >> I < 300) +Belief: Job|(I);
        while (true) { !Log[Belief:Job[1].key]; -Belief: Job|(Belief:Job[0].key); wait 1; }""")
    assert same_future(way, *stepped(source, turns=2), turns=2) == ["3", "4"]


def test_a_copy_shares_nothing_that_changes():
    society, _ = stepped(main("+Belief: N|Me|{L: []}; while (true) { !Append[Belief:N|Me|L, 1]; wait 1; }"))
    copied = copy.deepcopy(society)
    copied.step()
    assert [len(each.beliefs(7, "N")["Me"].data["L"]) for each in (society, copied)] == [1, 2]


class Keeper(Transcript):
    def __init__(self):
        super().__init__()
        self.counts = {}

    def call(self, command):
        self.counts[command.agent] = self.counts.get(command.agent, 0) + 1


@pytest.mark.parametrize("name", ["deepcopy", "pickle"])
def test_a_world_may_keep_its_society_agents_and_modules(name):
    module = load(main("!WalkTo[1, 2]; if (!MyId == 8) !Die; wait 2; !WalkTo[1, 2];"))
    society, world = stepped(module, module, turns=2, world=Keeper())
    world.society, world.module = society, module
    copied, its_world = WAYS[name](society, world)
    assert its_world.society is copied
    copied.add(its_world.module)
    copied.step()
    assert {str(agent): count for agent, count in its_world.counts.items()} == {"T#7": 2, "T#8": 1, "T#9": 1}


class Stateful(botalk.World):
    def __init__(self, kept=None):
        self.kept = kept

    def save_state(self):
        return self.kept

    def restore_state(self, state):
        self.kept = state


def test_a_worlds_state_comes_back_as_it_was():
    shared = [1]
    state = {1: (2**127, float("inf")), (1, ("a",)): None, "a": shared, "b": shared}
    botalk.Society(Stateful(state)).save("saved")
    botalk.Society.restore("saved", world := Stateful())
    assert world.kept == state
    assert world.kept["a"] is world.kept["b"]


def test_a_failed_save_leaves_the_earlier_file():
    botalk.Society().save("saved")
    before = Path("saved").read_bytes()
    with pytest.raises(botalk.SaveError, match="the world's state has a value of type set"):
        botalk.Society(Stateful({"seen": {1}})).save("saved")
    assert Path("saved").read_bytes() == before


def test_not_in_the_middle_of_a_turn():
    class Saving(Transcript):
        def log(self, agent, text):
            with pytest.raises(botalk.SaveError, match="in the middle of a turn"):
                society.save("saved")
            super().log(agent, text)

    society, world = stepped(main("!Log[1];"), main("!Log[2];"), turns=0, world=Saving())
    assert not society.step(seconds=0)
    with pytest.raises(botalk.SaveError, match=r"paused .* `step\(\)` finishes"):
        society.save("saved")
    society.step()
    society.save("saved")
    assert world.texts == ["1", "2"]


def test_the_file_follows_the_state_and_not_the_past():
    society, _ = stepped(main("while (true) { +Belief: Now|Me|{T: !Gamestate:Turn}; wait 1; }"), turns=10)
    society.save("early")
    for _ in range(5000):
        society.step()
    society.save("late")
    assert Path("late").stat().st_size < Path("early").stat().st_size + 40


def test_the_file_is_in_the_terms_of_the_source():
    source = main("+Var: lambda = 1; wait 1; foreach (X in [4, 5, 6]) { wait 1; !Log[X + lambda]; }")
    stepped(source, turns=2)[0].save("saved")
    text = gzip.decompress(Path("saved").read_bytes()).decode()
    content = json.loads(text)
    run = content["society"]["agents"][0]["plans"][0]["run"]
    assert (run["wait"], run["variables"], run["loops"]) == (2, {"lambda": 1, "X": 4}, [[5, 6]])
    assert content["modules"]["programs"][0][0]["source"] == source
    assert "__" not in json.dumps(content["society"])
