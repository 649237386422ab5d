"""Breakpoints, steps and going back, with a checkpoint in every turn and with none but the first."""

import threading

import pytest
from command_line import PATIENCE, agent, write
from debug_session import EVERY_TURN, ONLY_AT_THE_START, debugging, line_of, mark

from botalk.debugging.breakpoints import BeliefBreakpoint, FaultBreakpoint, LineBreakpoint, TurnBreakpoint

WALKER = """Agent: Walker
InitBeliefs: {
    +Belief: Trip|Me|true|{Steps: 0, Route: [{X: 1}], Note: 'none'};    // init
}
InitCommands: {
    +Command: Twice['N'] {
        return N * 2;                                   // twice
    }
}
InitPlans: {
    +Plan: Walk['Far'] { *Execute: {
        wait Far;                                       // wait
        Belief:Trip|Me|Steps += Far;                    // steps
    } }
    +Plan: Noise { *Repeat: true *Execute: {
        !Log[!Random];                                  // noise
    } }
    +Plan: Main { *Execute: {
        !Trigger[Noise];                                // first
        foreach (Leg in [1, 2, 3]) {                    // loop
            // blank
            +Var: Far = !Twice[Leg];                    // far
            !Achieve:Walk[Far];                         // call
        }
        +Var: Alias = Belief:Trip|Me|Route[0];          // alias
        Alias|X = 5;                                    // through
        Alias|X = 5;                                    // again
        +Belief: Trip|Me|true|{Steps: 12, Note: 'new'}; // replace
        -Belief: Trip;                                  // remove
    } }
    !Trigger[Main];
}
"""
SCOUT = """Agent: Scout
InitPlans: {
    +Plan: Main { *Execute: {
        +Belief: Gold|Hill|true|{Amount: 9};                        // gold
        !SendMessage:Tell|(2)[$Belief: Enemy|East|true|{Size: 1}];   // one
        wait 3;
        !SendMessage:Tell|(2)[$Belief: Weather|Now|true|{}];
        !SendMessage:Tell|Broadcast[$Belief: Enemy|East|true|{Size: 7}];   // seven
        !SendMessage:Tell|(2)[$Belief: Enemy|East|true|{Size: 7}];
        wait 3;
        !SendMessage:Forget|(2)[Belief:Enemy|East];                  // forget
    } }
    !Trigger[Main];
}
"""
CHIEF = agent("wait 10;\n!SendMessage:Ask|(1)[Belief:Gold]; // ask\nwait 10;", name="Chief")
FAULTY = """Agent: Faulty
InitCommands: {
    +Command: Share['N'] {
        +Var: Rest = N - 2;
        return 1 / Rest;                    // divide
    }
}
InitPlans: {
    +Plan: Try['N'] { *Execute: {
        wait 1;
        if (N == 1) !Fail['not yet'];       // fail
        !Log[!Share[N]];
    } }
    +Plan: Main { *Execute: {
        foreach (I in [1, 2])
            if (NOT !Attempt:Try[I]) !Log['failed'];
    } }
    !Trigger[Main];
}
"""


@pytest.fixture(params=[EVERY_TURN, ONLY_AT_THE_START], ids=["every turn", "only the start"])
def debug(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def start(*texts, turns=30):
        files = [write(f"{name}.bt", text) for name, text in zip("abc", texts, strict=False)]
        return debugging(*files, turns=turns, spacing=request.param)

    return start


def at(comment, **more):
    return LineBreakpoint("a.bt", line_of("a.bt", comment), **more)


def marks(move, count):
    return [mark(move()) for _ in range(count)]


def test_a_breakpoint_moves_to_the_next_statement_or_says_why_it_cannot_stop(debug):
    with debug(WALKER) as run:
        wrong = at("far", condition="1 +"), at("far", hits="often"), at("far", log="{)}")
        moved, *others = run.break_at(
            at("blank"), LineBreakpoint("a.bt", 99), LineBreakpoint("b.bt", 1), *wrong
        )
        assert moved == ("", line_of("a.bt", "far"))
        assert all(each.problem for each in others)
        stop = run.resume()
        assert (stop.reason, mark(stop), stop.frames[0].variables) == ("line", "far", {"Leg": 1})


def test_a_step_over_follows_one_run_across_its_waits_and_a_step_back_undoes_it(debug):
    with debug(WALKER) as run:
        run.break_at(at("first"))
        stops = [run.resume(), *(run.step_over() for _ in range(11))]
        assert list(map(mark, stops)) == ["first", "loop", *["far", "call", "loop"] * 3, "alias"]
        assert [stop.turn for stop in stops if mark(stop) == "loop"] == [1, 3, 7, 13]
        assert [run.step_back().moment for _ in stops[1:]] == [stop.moment for stop in stops[-2::-1]]
        assert run.value("Belief:Trip|Me|Steps") == 0


def test_steps_go_into_commands_and_goals_and_out_again(debug):
    with debug(WALKER) as run:
        run.break_at(at("far", hits="1"))
        run.resume()
        assert marks(run.step_in, 4) == ["twice", "call", "wait", "steps"]
        assert [(each.title, each.variables) for each in run.session.stop.frames] == [
            ("plan Walk", {"Far": 2}),
            ("plan Main", {"Leg": 1, "Far": 2}),
        ]
        assert marks(run.step_back, 2) == ["wait", "call"]
        assert [mark(run.step_in()), mark(run.step_out())] == ["wait", "loop"]


def test_after_the_end_of_its_run_a_step_goes_to_the_agents_next_statement(debug):
    with debug(WALKER) as run:
        run.break_at(at("remove"))
        last, after = run.resume(), run.step_over()
        assert (mark(after), after.description.partition(".")[0]) == ("noise", "The run of Main has ended")
        assert run.step_back().moment == last.moment


def test_a_step_says_when_its_agent_has_died(debug):
    with debug(agent("!Die;\nwait 5; // wait\n!Log[1];"), WALKER) as run:
        run.break_at(at("wait"))
        run.resume()
        assert run.step_over().description == "A#1 has died."


def test_hits_count_from_the_start_wherever_the_breakpoint_was_set(debug):
    with debug(WALKER) as run:
        run.break_at(TurnBreakpoint(10))
        assert run.resume().turn == 10
        run.break_at(at("noise", hits="% 4", condition="!Gamestate:Turn > 2"))
        moves = run.resume, run.resume, run.reverse, run.reverse, run.reverse, run.resume
        assert [move().turn for move in moves] == [14, 18, 14, 10, 6, 10]


def test_looking_changes_nothing_and_output_is_given_once(debug):
    with debug(WALKER) as plain:
        end = plain.resume()
    with debug(WALKER) as run:
        run.break_at(
            at("noise", condition="!Twice[!Random] > 5"), at("call", log="{Leg}: {{A: [Far]}} {1 / 0}")
        )
        assert run.resume().moment == end.moment
        assert [text.partition(" <")[0] for text in run.logged] == [
            f"{n}: {{'A': [{2 * n}]}}" for n in (1, 2, 3)
        ]
        assert (run.reverse().reason, mark(run.session.stop)) == ("start", "init")
        assert (run.resume().reason, run.output) == ("end", plain.output)


def test_a_condition_that_faults_stops_and_says_so(debug):
    with debug(WALKER) as run:
        run.break_at(at("far", condition="1 / 0"))
        assert "division by zero" in run.resume().description


@pytest.mark.parametrize(
    ("watched", "expected"),
    [
        (("Trip",), ["init", "steps", "steps", "steps", "through", "replace", "remove"]),
        (("Trip", "Me", ("Steps",)), ["init", "steps", "steps", "steps", "remove"]),
        (("Trip", "Me", ("Route",)), ["init", "through", "replace"]),
        (("Trip", "Me", ("Route", 0, "X")), ["init", "through", "replace"]),
        (("Trip", "You"), []),
    ],
)
def test_a_belief_stops_at_each_line_that_changes_it_in_both_directions(debug, watched, expected):
    with debug(WALKER) as run:
        run.break_at(BeliefBreakpoint(1, *watched))
        assert marks(run.resume, len(expected)) == expected
        assert run.resume().reason == "end"
        assert marks(run.reverse, len(expected)) == expected[::-1]
        assert run.reverse().reason == "start"


def test_a_belief_can_be_watched_from_the_middle_of_a_turn(debug):
    with debug(WALKER) as run:
        run.break_at(at("alias"))
        run.resume()
        run.break_at(BeliefBreakpoint(1, "Trip"))
        assert mark(run.resume()) == "through"
        assert run.value("Alias") == {"X": 5}


def test_why_it_believes_what_came_by_mail_is_the_line_that_sent_it(debug):
    with debug(SCOUT, CHIEF) as run:
        run.resume()
        run.break_at(BeliefBreakpoint(2, "Enemy", "East", ("Size",)), BeliefBreakpoint(2, "Gold"))
        assert marks(run.reverse, 4) == ["gold", "forget", "seven", "one"]
        stop = run.resume()
        assert (stop.description, stop.frames) == (
            "Chief#2's Enemy|East|Size is now 1, by mail from agent 1",
            [],
        )
        assert mark(run.reverse()) == "one"


def test_why_it_believes_an_answer_is_where_the_answerer_got_it(debug):
    teller = agent("wait 2;\n!SendMessage:Tell|(2)[$Belief: Ore|Hill|{Tons: 4}]; // tell", name="Teller")
    keeper = """Agent: Keeper
        InitBeliefs: {
            +Belief: Gold|Hill|{Tons: 1};
            +Rule: Rich|(G.key) foreach (G in Belief:Gold);
            Belief:Gold|Hill|Tons = 2; // write
            Belief:Gold|Hill|Other = 3;
        }"""
    asks = [
        f"!SendMessage:Ask|(2)[Belief:{name}|Hill]; // {name}\nwait 3;" for name in ("Gold", "Ore", "Rich")
    ]
    with debug(teller, keeper, agent("wait 5;\n" + "\n".join(asks), name="Asker")) as run:
        run.resume()
        watched = ("Gold", "Hill", ("Tons",)), ("Ore",), ("Rich",)
        run.break_at(*(BeliefBreakpoint(3, *each) for each in watched))
        stops = [run.reverse() for _ in watched]
        assert [(mark(stop), stop.description.partition(" is why ")[0]) for stop in stops] == [
            ("Rich", "Keeper#2's answer to this line's Ask"),
            ("tell", "This line's message, passed on in Keeper#2's answer,"),
            ("write", "This line's change, passed on in Keeper#2's answer,"),
        ]


def test_steps_follow_a_goal_into_another_agent_and_out_again(debug):
    well = """Agent: Well
        InitPlans: {
            +Plan: Draw { *Execute: {
                wait 2; // draw
                return 1; // return
            } }
            +Plan: Drip { *Execute: { for (0 >> I < 9) wait 1; } }
            !Trigger[Drip];
        }"""
    with debug(well, agent("!Achieve:Draw|(1); // ask\n!Log['got']; // got", name="Cook")) as run:
        run.break_at(LineBreakpoint(run.session.debuggee.modules()[1].file, 3))
        assert mark(run.resume()) == "ask"
        moves = "in", "back", "over", "back", "in", "out", "back", "in", "over", "over"
        expected = ["draw", "ask", "got", "ask", "draw", "got", "ask", "draw", "return", "got"]
        assert [mark(getattr(run, f"step_{move}")()) for move in moves] == expected


def test_a_deadline_stops_where_its_plan_was_waiting(debug):
    text = """Agent: Late
        InitPlans: {
            +Plan: Ferry { *Deadline: 2 *Execute: {
                +Var: Queue = 7;
                wait 30; // queue
            } }
            +Plan: Cross { *Execute: { !Attempt:Ferry; } }
            !Trigger[Cross];
        }"""
    with debug(text) as run:
        run.break_at(FaultBreakpoint(handled_too=True))
        stop = run.resume()
        assert (mark(stop), run.value("Queue"), len(stop.frames)) == ("queue", 7, 2)
        assert run.resume().reason == "end"


def test_each_statement_of_bare_arithmetic_is_met_in_both_directions_after_it_was_passed_over(debug):
    statements = """while (true) {
        +Var: Sum = 0; // zero
        for (0 >> I < 2) { // for
            if (I == 0) // if
                continue; // continue
            Sum += I; // add
        }
        +Belief: Total|Now|{Is: Sum + !Gamestate:Turn}; // store
        wait 1; }"""
    path = ["zero", "for", "if", "continue", "for", "if", "add", "for", "store"]
    with debug(agent(statements)) as run:
        run.break_at(at("zero", hits="5"))
        assert run.resume().turn == 5
        run.break_at(*map(at, set(path)), BeliefBreakpoint(1, "Total"))
        assert marks(run.resume, 9) == [*path[1:], "store"]
        assert marks(run.step_back, 9) == path[::-1]
        run.break_at(at("add"))
        assert [(move().turn, run.value("I")) for move in (run.reverse, run.resume)] == [(4, 1), (5, 1)]


def test_a_condition_on_a_loops_line_may_name_its_variable(debug):
    with debug(agent("foreach (Place in ['Ford', 'Mill']) {\n!Log[Place]; }")) as run:
        run.break_at(LineBreakpoint(run.session.debuggee.modules()[0].file, 3, condition="Place == 'Mill'"))
        assert (run.resume().description, run.value("Place"), run.resume().reason) == ("", "Mill", "end")


def test_a_fault_stops_with_the_stack_that_it_came_from(debug):
    with debug(FAULTY) as run:
        run.break_at(FaultBreakpoint())
        stop = run.resume()
        assert (stop.reason, mark(stop), run.value("Rest")) == ("fault", "divide", 0)
        assert [each.variables for each in stop.frames] == [{"N": 2, "Rest": 0}, {"N": 2}, {"I": 2}]
        assert (mark(run.step_back()), run.session.stop.reason) == ("divide", "step")
        run.break_at(FaultBreakpoint(handled_too=True))
        stop = run.reverse()
        assert (mark(stop), stop.description) == ("fail", "not yet")
        assert [each.variables for each in stop.frames] == [{"N": 1}, {"I": 1}]
        assert [run.resume().reason for _ in range(2)] == ["fault", "end"]


def test_a_turn_with_no_statement_stops_at_its_end(debug):
    with debug(agent("wait 10;")) as run:
        run.break_at(TurnBreakpoint(5))
        stops = run.resume(), run.resume(), run.reverse()
        assert [(stop.reason, stop.turn) for stop in stops] == [("turn", 5), ("end", 11), ("turn", 5)]


def test_a_pause_stops_an_endless_loop_and_a_new_breakpoint_stops_a_running_program(debug):
    with debug(
        agent("while (true) { +Var: N = 0;\nwhile (N < 1000) N += 1; // spin\nwait 1; }"), turns=10**9
    ) as run:
        moving = run.session.resume()
        run.session.pause()
        assert moving.result(PATIENCE).reason == "pause"
        moving = run.session.resume()
        run.break_at(at("spin", condition="N == 500"))
        assert (moving.result(PATIENCE).reason, run.value("N")) == ("line", 500)


def test_a_paused_search_goes_on_where_it_was(debug, monkeypatch):
    with debug(WALKER) as run:
        run.resume()
        run.break_at(at("steps"))
        # The search cannot end before the pause has been asked for.
        asked, step = threading.Event(), run.session.debuggee.step
        monkeypatch.setattr(run.session.debuggee, "step", lambda: asked.wait() and step())
        moving = run.session.reverse()
        run.session.pause()
        asked.set()
        assert moving.result(PATIENCE).reason == "pause"
        assert (run.reverse().turn, run.value("Far")) == (13, 6)
