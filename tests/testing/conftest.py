import pytest
from command_line import call, write


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def tested():
    """Runs a file with one test, whose statements begin on line 3."""

    def run(statements, *options, clauses="", rest=""):
        plan = f"+Plan: TestIt {{ {clauses} *Execute: {{\n{statements}\n}} }}"
        write("a_test.bt", f"Agent: A Uses: Testing\nInitPlans: {{ {plan} }}\n{rest}")
        return call("test", *options)

    return run
