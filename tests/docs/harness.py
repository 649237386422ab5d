"""Runs the examples on a page of the manual, from top to bottom, in one folder that holds examples/.

```botalk         A whole module. It is saved under its Agent name (`JobMarket` as job_market.bt). The modules
                  since the last console example are checked together, and must have no error or warning.
```botalk wrong   The same, but it must have an error or a warning.
```toml project   Saved as botalk.toml.
```python NAME    Saved under that name, as is ```toml NAME.
```console        Lines that start with `$ ` are run by a shell. The rest is what they must print, on both
                  streams; a line of `...` stands for any lines.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from command_line import BOTALK, ROOT, call, spawn, write
from markdown_it import MarkdownIt


def run_page(page, folder):
    """Fails at the first example that does not behave as shown. Gives how many there were."""
    shutil.copytree(ROOT / "examples", folder / "examples")
    ran = 0
    unchecked = {}
    for fence in MarkdownIt().parse(page.read_text(encoding="utf-8")):
        if fence.type != "fence":
            continue
        place = f"{page.name}:{fence.map[0] + 1}"
        match fence.info.split():
            case ["botalk"]:
                path = _save(fence.content, folder, place)
                assert path not in unchecked, f"{place}: replaces a module that nothing has used"
                unchecked[path] = place
            case ["botalk", "wrong"]:
                assert _findings([_save(fence.content, folder, place)]), f"{place}: nothing is wrong with it"
            case ["botalk", *_]:
                raise AssertionError(f"{place}: unknown kind of example")
            case ["toml", "project"]:
                write(folder / "botalk.toml", fence.content)
            case ["python" | "toml", name]:
                write(folder / name, fence.content)
            case ["console"]:
                _check_together(unchecked)
                printed = transcript(fence.content, folder)
                assert _matches(fence.content, printed), f"{place} printed:\n{printed}"
            case _:
                continue
        ran += 1
    _check_together(unchecked)
    return ran


def _save(text, folder, place):
    name = re.search(r"^Agent: (\w+)", text, re.MULTILINE)
    assert name, f"{place}: not a whole module"
    return write(folder / (re.sub("(?<=[a-z0-9])(?=[A-Z])", "_", name[1]).lower() + ".bt"), text)


def _findings(paths):
    result = call("check", *paths)
    assert result.status in (0, 1), result.err
    return result.out


def _check_together(unchecked):
    found = unchecked and _findings(unchecked)
    assert not found, f"{', '.join(unchecked.values())}:\n{found}"
    unchecked.clear()


def transcript(shown, folder):
    """The session in a console example, as it really goes."""
    # The launcher that pip writes fails in a folder with a double quote in its name.
    script = [f'botalk() {{ {shlex.join(BOTALK)} "$@"; }}']
    script += [
        # Showing the prompt must not change `$?`.
        f"last=$?; printf '%s\\n' {shlex.quote(line)}; (exit $last); {line[2:]}"
        for line in shown.splitlines()
        if line.startswith("$ ")
    ]
    env = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", "COLUMNS": "80"}
    return spawn("\n".join(script), command=["sh", "-c"], cwd=folder, env=env, stderr=subprocess.STDOUT).out


def _matches(shown, printed):
    lines = shown.rstrip("\n").split("\n")
    pattern = "".join(r"(?:.*\n)*?" if line == "..." else re.escape(line) + "\n" for line in lines)
    return re.fullmatch(pattern, printed.rstrip("\n") + "\n") is not None
