"""`!EventsSince` through the command line: how much is kept, scenes, saves and the checker."""

from command_line import agent, write

# One unit is refused once in every turn, and hears of it in the next.
REFUSED = "if (!MyId == 103) { !Attack[900000]; %s }"


def test_every_event_of_the_last_minute_is_kept_and_saved(cli):
    look = """if (!Gamestate:Turn == 400) {
        +Var: All = !EventsSince[0];
        !Log[[All.length, All[0]|Turn, All[All.length - 1]|Turn, !EventsSince[392].length]];
    }"""
    write("a.bt", agent(REFUSED % look, clauses="*Repeat: true"))
    whole = cli("play", "a.bt", "--minutes", 1.4)
    assert "[300, 101, 400, 8]" in whole.out + whole.err
    cli("play", "a.bt", "--minutes", 1, "--save", "s")
    rest = cli("play", "--resume", "s", "--minutes", 1.4)
    assert "[300, 101, 400, 8]" in rest.out + rest.err


def test_a_condition_sees_new_events_in_a_scene(cli):
    write("botalk.toml", '[[roles]]\nclasses = ["Unit"]\nmodules = ["Unit"]')
    write(
        "unit.bt",
        """Agent: Unit
        InitPlans: {
            +Plan: Note {
                *VerifyConditions: { !EventsSince[0].length >= 2 }
                *Execute: { +Belief: Hit|Me|{'Turn': !EventsSince[0][1]|Turn; 'Now': !Gamestate:Turn}; }
            }
            !Trigger[Note];
        }""",
    )
    write(
        "hits_test.bt",
        """Agent: Hits
        Uses: Testing
        InitPlans: { +Plan: TestTwoHits { *Execute: {
            wait 7;
            !Play;
            +Var: Man = !Put['infantry_spearman_b', 1, 100, 100];
            !Put['infantry_spearman_b', 2, 102, 100];
            wait until (!BeliefsOf[Man, 'Hit']);
            +Var: Hit = !BeliefsOf[Man, 'Hit'][0];
            !Assert[Hit|Turn == Hit|Now, 'woken in the turn of the second blow'];
        } } }""",
    )
    result = cli("test")
    assert result.status == 0, result
    assert "1 passed" in result.out


def test_with_no_world_there_are_none_and_the_checker_knows_their_fields(cli):
    write("a.bt", agent("!Log[!EventsSince[0]]; foreach (E in !EventsSince[0]) !Log[[E|Turn, E|Trun]];"))
    assert cli("run", "a.bt").out.endswith(": []\n")
    checked = cli("check", "a.bt")
    assert (checked.out + checked.err).count("warning[") == 1
    assert "`Turn`" in checked.out + checked.err
