"""The report, as a reader uses it in Chromium."""

import pytest
from command_line import ROOT, agent, write
from playwright.sync_api import expect
from report.reading import REPORT, go_to, linked_line, open_tab

MARKUP = '</script><script>document.title="taken"</script><img src=x><!--$data'
BOSS = """Agent: Boss
InitPlans: {
    +Plan: Lead { *Execute: {
        +Belief: Stock|Wood|{'Piles': [1]; 'Count': 1};
        wait 2;
        !Append[Belief:Stock|Wood|Piles, 2];
        !SendMessage:Tell|(2)[$Belief: Job|7|{'Where': 'north'}];
        !SendMessage:Achieve|(2)[Work];
        wait 3;
        -Belief: Stock;
        !Log[1 / 0];
    } }
    !Trigger[Lead];
}
"""
HAND = """Agent: Hand
InitPlans: {
    +Plan: Work { *VerifyConditions: { Belief:Tool } *Execute: { !Log['working']; } }
    +Plan: Note { *On: Job as New *Execute: { New|Where = 'south'; } }
}
"""


def test_a_mind_is_shown_as_it_was_with_links_to_the_source(cli, visit):
    assert cli("run", write("boss.bt", BOSS), write("hand.bt", HAND), "--report", REPORT).status == 1
    page = visit(REPORT)
    stock = page.locator("#beliefs .row", has_text="Stock|Wood")
    expect(stock).to_have_count(0)
    go_to(page, 1)
    expect(stock).to_contain_text("{Piles: [1]; Count: 1}")
    assert linked_line(page, stock).startswith("+Belief: Stock")
    expect(page.locator("#plans .state")).to_have_text("waiting")
    assert linked_line(page, page.locator("#plans")) == "wait 2;"
    expect(page.locator("#messages .row")).to_have_count(0)

    go_to(page, 4)
    expect(stock).to_contain_text("Piles: [1, 2]")
    page.locator("#messages").get_by_text("Hand#2").first.click()
    expect(page.locator("#plans .state")).to_have_text(["triggered", "listening"])
    job = page.locator("#beliefs .row", has_text="Job|7")
    expect(job).to_contain_text("{Where: 'south'} from Boss#1")
    assert linked_line(page, job.locator(".places")).startswith("!SendMessage:Tell")
    assert "New|Where = 'south';" in linked_line(page, job.locator(".note"))
    expect(page.locator("#messages")).to_contain_text("Job|7 {Where: 'north'}")
    assert linked_line(page, page.locator("#messages .row", has_text="Work")).startswith(
        "!SendMessage:Achieve"
    )
    expect(page.locator("#talk td")).to_have_text(["2"])
    assert linked_line(page, page.locator("#faults")) == "!Log[1 / 0];"


def test_markup_stays_text(cli, visit):
    statements = f"""!Log['{MARKUP}']; +Belief: Note|('{MARKUP}')|{{'Text': '{MARKUP}'}};
        +Plan: P {{ *VerifyConditions: {{ Belief:Note|X|Text == '{MARKUP}' }} }} !Trigger[P];
        !Draw:Text[1, 2, '{MARKUP}']; !Train['{MARKUP}', 1];
        !SendMessage:Achieve|(1)['{MARKUP}']; wait 1; !Trigger['' + '{MARKUP}'];"""
    cli("run", write("<img src=x>.bt", agent(statements)), "--report", REPORT)
    page = visit(REPORT)
    page.locator("#faults .place").click()
    for part in ("logs", "plans", "orders", "beliefs", "messages", "talk", "faults", "source"):
        expect(page.locator(f"#{part}")).to_contain_text(MARKUP)
    assert (page.title(), page.locator("img").count(), page.locator("script").count()) == ("A", 0, 2)


@pytest.mark.parametrize("more", [[], ["--trace"], ["--why=Lead"]])
def test_a_waiting_plan_links_to_its_wait(cli, visit, more):
    cli("run", write("boss.bt", BOSS), "--turns=4", "--report", REPORT, *more)
    page = visit()
    expect(page.locator("#plans .note")).to_have_text("at wait 3;")
    assert linked_line(page, page.locator("#plans")) == "wait 3;"


def test_a_taught_plans_beliefs_link_to_the_teachers_source(cli, visit):
    lesson = """+Plan: Lesson { *Execute: {
        +Belief: Learnt|1;
        } } !SendMessage:TellHow|(2)[Lesson]; !SendMessage:Achieve|(2)['Lesson'];"""
    cli("run", write("a.bt", agent(lesson)), write("pupil.bt", "Agent: Pupil"), "--report", REPORT)
    page = visit()
    page.get_by_role("option", name="Pupil#2").click()
    assert linked_line(page, page.locator("#beliefs .row", has_text="Learnt")) == "+Belief: Learnt|1;"


def test_messages_are_in_the_order_sent_and_a_receiver_has_them_once_opened(cli, visit):
    tells = "".join(
        f"!SendMessage:Tell|({to})[$Belief: {name}|1];\n" for to, name in zip("232", "ZYX", strict=True)
    )
    later = "wait 5; !SendMessage:Tell|(2)[$Belief: W|1]; wait 3;"
    cli("run", write("a.bt", agent(tells + later)), f"{write('b.bt', 'Agent: B')}:2", "--report", REPORT)
    page = visit()
    subjects = page.locator("#messages b")
    go_to(page, 1)
    expect(subjects).to_have_text(["Z|1", "Y|1", "X|1"])
    expect(page.locator("#messages .place")).to_have_text(["a.bt:3", "a.bt:4", "a.bt:5"])
    page.get_by_role("option", name="B#2").click()
    expect(subjects).to_have_count(0)
    for button, turn, shown in ("Next", 2, "ZX"), ("Next", 7, "ZXW"), ("Previous", 2, "ZX"):
        page.get_by_role("button", name=f"{button} message").click()
        expect(page.locator("#time")).to_have_value(str(turn))
        expect(subjects).to_have_text([f"{name}|1" for name in shown])


def test_a_message_to_one_who_dies_is_never_opened(cli, visit):
    sender = write("a.bt", agent("!SendMessage:Tell|(2)[$Belief: Hello|1]; wait 3;"))
    cli("run", sender, write("b.bt", agent("!Die;", name="B")), "--report", REPORT)
    page = visit()
    expect(page.locator("#messages .note")).to_have_text("never opened")
    page.locator("#messages").get_by_text("B#2").click()
    expect(page.locator("#now")).to_contain_text("Dead since turn 2")
    expect(page.locator("#messages .row")).to_have_count(0)


@pytest.mark.parametrize("link", ["#marks .fault", "#faults .lead button"])
def test_a_jump_to_a_fault_between_two_snapshots_shows_that_agent_then(cli, visit, link):
    counting = """for (1 >> N <= 30) { +Belief: Count|Now|{'N': N};
        if (N == 13 AND !MyId == 115) !Log[1 / 0]; wait 1; }"""
    cli("play", write("a.bt", agent(counting)), "--minutes=0.1", "--report", REPORT)
    page = visit()
    page.click(link)
    expect(page.locator("#time")).to_have_value("13")
    expect(page.locator("#agents [aria-selected=true]")).to_have_text("A#115")
    expect(page.locator("#mind-title")).to_contain_text("after turn 13")
    expect(page.locator("#now")).to_contain_text("division by zero")
    expect(page.locator("#plans .why")).to_contain_text("ended in a fault: division by zero")
    open_tab(page, "Beliefs")
    expect(page.locator("#beliefs .row").first).to_contain_text("Count|Now {N: 13}")


def test_a_fault_of_an_agent_that_is_not_followed_shows_its_mind(cli, visit):
    source = agent("wait 1; +Belief: Id|(!MyId); if (!MyId == 1100) !Log[1 / 0]; wait 2;")
    cli("run", f"{write('a.bt', source)}:1100", "--report", REPORT)
    page = visit()
    page.click("#marks .fault")
    expect(page.locator("#agents [aria-selected=true]")).to_have_text("A#1100")
    expect(page.locator("#beliefs")).to_contain_text("Id|1100")
    go_to(page, 4)
    expect(page.locator("#now")).to_contain_text("Dead or not followed since turn 3")


def test_a_dead_agent_has_its_last_mind_and_one_to_come_is_shown_from_its_birth(cli, visit):
    write("child.bt", agent("wait 1; !Die; wait 50;", name="Child"))
    cli("run", write("a.bt", agent("wait 3; !Spawn[Child]; wait 9;")), "--report", REPORT)
    page = visit()
    page.locator("#messages").get_by_text("Child#2").click()
    expect(page.locator("#now")).to_contain_text("Dead since turn 7")
    expect(page.locator("#plans .state")).to_have_text("waiting")
    go_to(page, 1)
    page.locator("#now").get_by_text("turn 5").click()
    expect(page.locator("#agents [aria-selected=true]")).to_have_text("Child#2")


def test_beliefs_that_change_come_before_constants_and_many_fit(cli, visit):
    constants = "".join(f"+Belief: Constant|{number};" for number in range(40))
    source = agent("wait 2; +Belief: Zeal|Now;").replace(
        "InitPlans", f"InitBeliefs: {{ {constants} }} InitPlans"
    )
    cli("play", write("a.bt", source), "--minutes=0.05", "--report", REPORT)
    page = visit()
    page.get_by_role("option", name="A#103").click()
    open_tab(page, "Beliefs")
    expect(page.locator("#beliefs b").first).to_have_text("Zeal|Now")
    expect(page.locator("#beliefs .row").nth(14)).to_be_in_viewport(ratio=1)


def test_a_resumed_run_begins_where_it_was_saved(cli, visit):
    source = "+Plan: Idle {} for (1 >> N <= 20) { +Belief: Count|Now|{'N': N}; wait 1; }"
    cli("run", write("a.bt", agent(source)), "--turns=10", "--save=s")
    cli("run", "--resume=s", "--report", REPORT)
    page = visit()
    expect(page.locator("#subtitle")).to_contain_text("resumed at turn 10")
    page.locator("#time").press("Home")
    expect(page.locator("#clock")).to_have_text("turn 10")
    expect(page.locator("#beliefs")).to_contain_text("{N: 10}")
    expect(page.locator("#plans")).to_contain_text("Idle was never triggered after turn 10")
    go_to(page, 11)
    assert "+Belief: Count" in linked_line(page, page.locator("#beliefs .row", has_text="{N: 11}"))


@pytest.mark.parametrize(
    ("statements", "verdict", "failure", "chosen"),
    [
        ("wait 1;", "passed", "", "A#"),
        (f"!Assert[false, '{MARKUP}'];", "failed", MARKUP, "A#"),
        ("wait until (Belief:Never);", "failed", "the test cannot end", "A#"),
        ("!Start['B']; wait 9;", "failed", "division by zero", "B#"),
    ],
)
def test_the_page_of_a_test_says_how_it_ended(cli, visit, statements, verdict, failure, chosen):
    write("b.bt", agent("!Log[1 / 0];", name="B"))
    source = f"Agent: A Uses: Testing InitPlans: {{ +Plan: TestIt {{ *Execute: {{ {statements} }} }} }}"
    cli("test", write("a_test.bt", source), "--report", REPORT)
    page = visit(width=390)
    expect(page.locator("#totals dd").first).to_have_text(verdict)
    expect(page.locator("#failure")).to_be_visible(visible=bool(failure))
    expect(page.locator("#failure")).to_contain_text(failure)
    expect(page.locator("#mind-title")).to_contain_text(chosen)
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_thinned_run_stays_true_and_says_so(cli, visit):
    counting = "for (1 >> N <= 1300) { -Belief: Now; +Belief: Now|(N); wait 1; }"
    crowd = write("crowd.bt", "Agent: Crowd InitPlans: { !Die; }")
    cli("run", f"{crowd}:1200", write("a.bt", agent(counting)), "--turns", 700, "--report", REPORT)
    page = visit(REPORT)
    expect(page.locator("#limits")).to_contain_text("every 2 turns. Of 1,201 agents, 1,000 are followed.")
    expect(page.locator("#mind-title")).to_contain_text("A#1201")
    for turn, shown in [(101, 101), (102, 101), (700, 700)]:
        go_to(page, turn)
        expect(page.locator("#beliefs b")).to_have_text([f"Now|{shown}", "KnownAgents|Me"])


@pytest.mark.parametrize(
    "stored", sorted(ROOT.glob("tests/stored/*/report.html")), ids=lambda path: path.parent.name
)
def test_a_report_of_an_earlier_release_opens(visit, stored):
    expect(visit(stored).locator("#charts h2")).to_contain_text(["Resources", "Population"])
