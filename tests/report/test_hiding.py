"""`--hide-others`: a report that can be given to one of the players."""

import json

from command_line import agent, write
from report.reading import REPORT, recorded

# Each of its secrets reaches a report in another way.
STRANGER = """Agent: SecretModule // secret comment
InitPlans: {
    +Plan: SecretPlan { *Execute: {
        !Log['secret ' + 'log']; !Speak['secret ' + 'speech']; !Fail['secret ' + 42];
    } }
    +Plan: Count { *Repeat: true *Execute: { for (0 >> I < 3000) {} } }
    !Trigger[SecretPlan];
    !Trigger[Count];
}"""
ROLES = '[[roles]]\nclasses = ["Unit"]\nmodules = ["SecretModule"]\n'
MATCH = "play", "mine.bt", "--against", "stranger", "--minutes=0.1", "--budget=work=20000", "--report", REPORT


def write_bots():
    write("mine.bt", agent("!Log['my own line'];"))
    write("stranger/botalk.toml", ROLES)
    write("stranger/secret_module.bt", STRANGER)


def test_nothing_of_the_other_bots_code_is_in_the_page(cli):
    write_bots()
    cli(*MATCH)
    whole = json.dumps(recorded())
    for secret in (
        "secret comment",
        "secret log",
        "secret speech",
        "secret 42",
        "secret_module",
        "of SecretModule",
    ):
        assert secret in whole
    cli(*MATCH, "--hide-others")
    data = recorded()
    assert "secret" not in json.dumps(data).lower()
    assert "my own line" in json.dumps(data["logs"])
    assert [each["path"] for each in data["files"] if each["text"]] == ["mine.bt"]


def test_the_page_shows_the_turns_that_each_bot_lost(cli, visit):
    write_bots()
    cli(*MATCH, "--hide-others")
    lost = recorded()["result"]["players"][1]["lost_turns"]
    row = visit().locator("#result tr", has_text="Turns lost to the budget")
    assert row.locator("td").all_text_contents() == ["0", str(lost)]
    assert lost > 0


def test_it_needs_a_report(cli):
    refused = cli("play", "--hide-others")
    assert refused.status == 2
    assert "--hide-others needs --report" in refused.err
