"""Why a plan was not running, as the report says it in Chromium."""

from command_line import write
from playwright.sync_api import expect
from report.reading import REPORT, go_to, linked_line

SOURCE = """Agent: A
InitBeliefs: { +Belief: Gold|Me|{'N': 3}; }
InitPlans: {
    +Plan: Unused {}
    +Plan: Deaf { *On: Noise }
    +Plan: Buy {
        *VerifyConditions: { Belief:Gold.length > 0
            AND Belief:Gold|Me|N > 5 }
    }
    +Plan: Ride { *Achieves: Travel *Priority: 2 *Execute: { wait 20; } }
    +Plan: Walk { *Achieves: Travel }
    +Plan: Paused {}
    +Plan: Picky { *On: Offer as O *VerifyConditions: { O|Price < 2 } }
    +Plan: Guard { *While: { Belief:Gold|Me|N < 4 } *Execute: { wait 20; } }
    +Plan: Dropped { *Execute: { wait 20; } }
    +Plan: First['X'] { *Achieves: Pick }
    +Plan: Second['X'] { *Achieves: Pick }
    +Plan: Main { *Execute: {
        !Suspend[Paused];
        !Trigger[Paused]; +Belief: Offer|1|{'Price': 7}; !Achieve:Pick[1];
        wait 3;
        Belief:Gold|Me|N = 4; !DeTrigger[Dropped]; !Trigger[Walk];
        wait 3;
        Belief:Gold|Me|N = 6;
        wait 3;
    } }
    !Trigger[Buy]; !Trigger[Travel]; !Trigger[Guard]; !Trigger[Dropped]; !Trigger[Main];
}
"""
REASONS = {
    2: {
        "Unused": "was never triggered",
        "Deaf": "never got a belief named Noise to handle",
        "Buy": "does not run: `Belief:Gold|Me|N > 5` is false, as `Belief:Gold|Me|N` is 3",
        "Walk": "turn 1 does not run: Ride, of the same goal, was chosen",
        "Paused": "is held by `!Suspend`",
        "Picky": "`O|Price < 2` is false, as `O|Price` is 7",
        "Guard": "at wait 20;",
        "First": "last started turn 1",
        "Second": "does not run: First, an earlier option, was chosen",
    },
    5: {
        "Buy": "`Belief:Gold|Me|N` is 4",
        "Walk": "does not run: Ride, of the same goal, is still waiting",
        "Guard": "turn 5 was stopped by its While: `Belief:Gold|Me|N < 4` is false",
        "Dropped": "turn 4 was detriggered",
    },
    9: {"Buy": "not triggered · last started turn 8"},
}


def plan_row(page, name):
    return page.locator("#plans .row", has=page.locator(f"b:text-is('{name}')"))


def test_each_plan_that_is_not_running_has_its_reason_at_that_moment(cli, visit):
    assert cli("run", write("a.bt", SOURCE), "--report", REPORT).status == 0
    page = visit()
    for turn, reasons in REASONS.items():
        go_to(page, turn)
        for name, reason in reasons.items():
            expect(plan_row(page, name)).to_contain_text(reason)
    go_to(page, 2)
    assert linked_line(page, plan_row(page, "Buy").locator(".why")) == "AND Belief:Gold|Me|N > 5 }"
    assert linked_line(page, plan_row(page, "Paused").locator(".why")) == "!Suspend[Paused];"


def test_a_compiled_module_says_only_that_its_conditions_are_false(cli, visit):
    assert cli("compile", write("a.bt", SOURCE)).status == 0
    assert cli("run", "a.py", "--turns=2", "--report", REPORT).status == 0
    expect(plan_row(visit(), "Buy")).to_contain_text("its conditions are false")
