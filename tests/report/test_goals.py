"""Intentions, calls and rules, as a reader of the report sees them in Chromium."""

from command_line import write
from playwright.sync_api import expect
from report.reading import REPORT, go_to, linked_line

BOSS = """Agent: Boss
InitPlans: {
    +Plan: Order['What'] {
        *Execute: {
            return !Achieve:Make|(2)[What];
        }
    }
    +Plan: Nap { *Execute: { wait 50; } }
    +Plan: Lead { *Execute: {
        !Intend:Nap;
        +Var: Made = !Achieve:Order['<img src=x>'];
        !Suspend[Nap];
        !Attempt:Make|(2)['cart'] for 1;
    } }
    !Trigger[Lead];
}
"""
SMITH = "Agent: Smith InitPlans: { +Plan: Make['What'] { *Execute: { wait 2; return 7; } } }"


def test_each_run_has_its_stack_and_names_whom_it_waits_for(cli, visit):
    assert cli("run", write("boss.bt", BOSS), write("smith.bt", SMITH), "--report", REPORT).status == 0
    page = visit(REPORT)
    go_to(page, 1)
    lead, nap = page.locator("#runs .run").all()
    expect(page.locator("#runs .state")).to_have_text(["waiting", "intended"])
    expect(lead.locator(".level .wide")).to_have_text(["Lead", "Order['<img src=x>']"])
    expect(lead).to_contain_text("waits for Smith#2 to achieve Make")
    assert linked_line(page, lead.locator(".level").last) == "return !Achieve:Make|(2)[What];"
    assert linked_line(page, nap) == "!Intend:Nap;"
    expect(page.locator("#plans .state")).to_have_text(["waiting", "called", "dormant"])
    assert page.locator("img").count() == 0

    go_to(page, 2)
    lead.get_by_text("Smith#2").click()
    expect(page.locator("#runs .row").first).to_contain_text("intention 1 from Boss#1 · waits for turn 4")
    page.locator("#runs").get_by_text("Boss#1").click()
    go_to(page, 7)
    expect(page.locator("#runs")).to_contain_text("Suspended: Nap.")
    expect(page.locator("#runs .state")).to_have_text(["held"])
    expect(page.locator("#messages .wide")).to_have_text(
        [
            "to Smith#2 Intend Make ['<img src=x>']",
            "from Smith#2 Answer Make = 7",
            "to Smith#2 Intend Make ['cart']",
            "to Smith#2 Withdraw Make",
        ]
    )
    expect(page.locator("#topics .row", has_text="Intend").locator(".place")).to_have_text(
        ["boss.bt:5", "boss.bt:13"]
    )


def test_many_intentions_and_deep_stacks_are_cut_short(cli, visit):
    source = """Agent: A InitPlans: {
        +Plan: Down['N'] { *Execute: { if (N > 1) !Achieve:Down[N - 1]; else wait 1; } }
        +Plan: Main { *Execute: { !Intend:Down[400]; for (1 >> N <= 20000) !Intend:Down[1]; } }
        !Trigger[Main]; }"""
    assert cli("run", write("a.bt", source), "--report", REPORT).status == 0
    assert REPORT.stat().st_size < 120_000
    page = visit(REPORT)
    go_to(page, 2)
    expect(page.locator("#runs .run")).to_have_count(50)
    expect(page.locator("#runs")).to_contain_text("19,951 more were not recorded")
    levels = [f"Down[{n}]" for n in (400, 399, 398, *range(7, 0, -1))]
    expect(page.locator("#runs .run").first.locator(".level > :first-child")).to_have_text(
        [*levels[:3], "390 more plans", *levels[3:]]
    )


def test_derived_beliefs_are_shown_only_while_they_are_known_to_hold(cli, visit):
    source = """Agent: A InitBeliefs: { +Belief: Pile|1|{'Items': [1]}; +Belief: Size|0;
        +Rule: Size|(P.key)|{'N': P|Items.length} foreach (P in Belief:Pile);
        +Rule: Now|(!Gamestate:Turn); }
        InitPlans: { +Plan: Main { *Execute: {
            !Log[Belief:Size + Belief:Now]; wait 1; !Append[Belief:Pile|1|Items, 2];
            wait 1; !Log[Belief:Size];
        } } !Trigger[Main]; }"""
    assert cli("run", write("a.bt", source), "--report", REPORT).status == 0
    page = visit(REPORT)
    expect(page.locator("#runs")).to_be_hidden()
    sizes = page.locator("#beliefs .wide", has_text="Size")
    for turn, shown in [
        (1, ["Size|0 {}", "Size|1 {N: 1} derived", "Size 1 derived"]),
        (2, ["Size|0 {}", "Size not shown until the agent reads it"]),
        (3, ["Size|1 {N: 2} derived", "Size|0 {}", "Size 1 derived"]),
    ]:
        go_to(page, turn)
        expect(sizes).to_have_text(shown)
        expect(page.locator("#beliefs .wide", has_text="Now not")).to_have_text(
            "Now not shown: it asks the world"
        )
    assert linked_line(page, page.locator("#beliefs .row", has_text="Size|1")).startswith("+Rule: Size")
