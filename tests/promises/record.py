"""Records a release, for test_releases.py. Run it once, with that release installed:

    PYTHONPATH=tests python tests/promises/record.py CHECKOUT tests/stored/VERSION

The folder must already hold a small tunable bot. It gets surface.json, and programs.zip: the release's
examples, the conformance cases as it compiled them, a user of each standard module, and their output.
"""

import json
import re
import shutil
import sys
import tempfile
import zipfile
from contextlib import chdir
from pathlib import Path

from command_line import call, spawn, write
from promises import surface

VILLAGE = "examples/village/foreman.bt examples/village/builder.bt:3 examples/village/lookout.bt"
EXAMPLES = [
    f"-m botalk run {VILLAGE} --seed 3",
    "-m botalk run examples/loom/expedition.bt",
    "-m botalk test examples/starter",
    "examples/embedding/host.py",
    "-m botalk run --world examples/bridge/valley.py --seed 1",
    "-m botalk run --world examples/quagents/scenes.py",
    "-m botalk run examples/grid/learner/forager.bt --world grid",
    "-m botalk run examples/grid/miners/miner.bt:4 examples/grid/miners/caller.bt:4 --world grid",
]


def example_runs(checkout):
    shutil.copytree(checkout / "examples", "examples", ignore=shutil.ignore_patterns("__pycache__", "*.md"))
    for command in EXAMPLES:
        result = spawn(*command.split(), command=[sys.executable, "-B"])
        assert result.status == 0, result.err
        yield command, result.out


def compiled_runs(checkout):
    """The sources stay beside the compiled files, so that each case can be run both ways."""
    shutil.copytree(checkout / "tests/conformance", "cases")
    for case in sorted(Path("cases").rglob("*.bt")):
        text = case.read_text(encoding="utf-8")
        if "//!" in text or not re.search("//(>|fault)", text):
            continue
        given = re.search("^//args:(.*)", text, re.MULTILINE)
        arguments = given[1].split() if given else [case.name]
        with chdir(case.parent):
            for source in (each.partition(":")[0] for each in arguments if ".bt" in each):
                assert call("compile", source).status == 0
            result = call("run", *arguments, "--trace-format", "json")
        yield case.as_posix(), {"arguments": arguments, **result._asdict()}


def write_users_of_standard_modules(checkout):
    """Each calls all of one module's commands by their labels, and names its plans and perceptions."""
    for path in sorted((checkout / "stdlib").rglob("*.bt")):
        text = path.read_text(encoding="utf-8")
        name = re.search(r"^Agent: (\w+)", text, re.MULTILINE)[1]
        lines = [
            f"!{command}[{re.sub(r'([^,]+)', lambda label: label[1] + ': null', labels)}];"
            for command, labels in re.findall(r"^ *\+Command: (\w+)(?:\[([^\]]*)\])?", text, re.MULTILINE)
        ]
        lines += [f"-{made};" for made in re.findall(r"\+((?:Plan|Perception): \w+)", text)]
        plan = "+Plan: UseAll { *Execute: {\n" + "\n".join(lines) + "\n} }"
        write(
            f"users/{name}User.bt",
            f"Agent: {name}User Uses: {name}\nInitPlans: {{ {plan} !Trigger[UseAll]; }}\n",
        )


def record(checkout, stored):
    with tempfile.TemporaryDirectory() as folder, chdir(shutil.copytree(stored, Path(folder, "bot"))):
        described = {
            "python": surface.python_names(),
            "interfaces": surface.interface_names(),
            "flags": surface.flags(),
            "json": surface.json_fields(),
        }
    write(stored / "surface.json", json.dumps(described, indent=1) + "\n")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        runs = {"examples": dict(example_runs(checkout)), "cases": dict(compiled_runs(checkout))}
        write_users_of_standard_modules(checkout)
        write("runs.json", json.dumps(runs, indent=1))
        with zipfile.ZipFile(stored / "programs.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for path in sorted(Path().rglob("*")):
                archive.write(path)


if __name__ == "__main__":
    record(*(Path(name).resolve() for name in sys.argv[1:]))
