"""What a translation for tracing tells the debugger and the profiler."""

from command_line import agent, write

from botalk.compiler.program import compile_program
from botalk.loading import load_program
from botalk.runtime.hooks import ObservableSociety
from botalk.runtime.observer import running_frames, runs_of, sites_of


def heard(tmp_path, text, turns=5, traced=True):
    """The agent, and the line and the variables at each site outside its Init sections."""
    society, sites, agents = ObservableSociety(), [], []
    society.add(load_program(compile_program([write(tmp_path / "a.bt", text)], traced=traced))[0])

    def hear(me, site):
        frame = running_frames(me)[0]
        assert (frame.site, frame.place, frame.title) == (site, site.place, site.title)
        agents.append(me)
        if not site.clause.startswith("Init"):
            sites.append((site.line, frame.variables))

    society.hear_sites(hear)
    for _ in range(turns):
        society.step()
    return agents[0] if agents else None, sites


def test_each_statement_pass_and_else_if_has_a_site_with_its_variables(tmp_path):
    statements = """+Var: lambda = 1;
        foreach (X in [1, 2]) {
            if (X == 1) continue;
            elseif (X == 2) {
                +Var: Inner = 3;
                !Log[Inner]; } }
        !Log[lambda];"""
    one, two = {"lambda": 1, "X": 1}, {"lambda": 1, "X": 2}
    assert heard(tmp_path, agent(statements))[1] == [
        *[(3, {}), (4, {"lambda": 1}), (5, one), (5, one), (4, one), (5, two), (6, two), (7, two)],
        *[(8, two | {"Inner": 3}), (4, two), (9, {"lambda": 1})],
    ]


def test_a_name_means_the_latest_belief_that_was_made_under_it(tmp_path):
    statements = "+Belief: B|1 { } !Log[B]; +Belief: B|2 { } !Log[B]; +Belief: Unread|3 { } !Log[0];"
    keys = [
        {name: held.key for name, held in each.items()} for _, each in heard(tmp_path, agent(statements))[1]
    ]
    assert keys == [{}, {"B": 1}, {"B": 1}, {"B": 2}, {"B": 2}, {"B": 2}]


def test_a_clause_sees_what_it_captured_its_parameters_and_the_error(tmp_path):
    statements = """+Var: Used = 1; +Var: Unused = 2;
        +Plan: Inner['N'] { *VerifyConditions: { N > Used } *Execute: { !Fail['no']; }
            *OnFail: { return 0; } }
        !Achieve:Inner[5];"""
    both = {"Used": 1, "N": 5}
    assert heard(tmp_path, agent(statements))[1][-3:] == [(4, both), (4, both), (5, both | {"Error": "no"})]


def test_a_waiting_frame_has_the_scope_of_its_wait(tmp_path):
    statements = """+Plan: Slow['N'] { *Execute: { wait 100; } }
        +Var: Outer = 1;
        foreach (X in [1, 2]) { if (X == 1) { +Var: Gone = 2; !Log[Gone]; }
            elseif (!Achieve:Slow[X]) { +Var: Later = 3; !Log[Later]; } }"""
    [run] = runs_of(heard(tmp_path, agent(statements))[0])
    assert [(frame.title, frame.place.line, frame.variables) for frame in run.frames] == [
        ("plan Slow", 3, {"N": 2}),
        ("plan MainA", 6, {"Outer": 1, "X": 2}),
    ]


def test_a_site_says_whether_its_function_may_have_waited_just_before(tmp_path):
    statements = """foreach (X in [1]) !Log[X];
        if (!Attempt:MainA)
            !Log[1];
        !Log[2];
        !Log[3];"""
    [module] = load_program(compile_program([write(tmp_path / "a.bt", agent(statements))], traced=True))
    assert [site.line for site in sites_of(module) if site.follows_wait] == [5, 6]


def test_a_site_is_minor_if_only_arithmetic_has_run_since_the_last(tmp_path):
    statements = """+Var: Row = [1];
        while (Row[0] > 1)
            Row = [Row[0] - 1];
        Row[0] = 2;
        +Var: Chance = !Random;
        +Var: Known = Belief:Known;
        !Log[[Chance, Known]];"""
    [module] = load_program(compile_program([write(tmp_path / "a.bt", agent(statements))], traced=True))
    assert [site.line for site in sites_of(module) if site.is_minor] == [4, 5, 6]


def test_the_plain_translation_has_no_site(tmp_path):
    assert heard(tmp_path, agent("!Log[1];"), traced=False) == (None, [])
