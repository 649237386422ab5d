"""Runs ruff, mypy, the import rules and `botalk fmt --check`. Fails if any of them does."""

import ast
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MYPY_CACHE = ROOT / ".mypy_cache" / "installed"
SETTINGS = ROOT / "pyproject.toml"
# Not tests/conformance, where a comment says what happens on its own line.
BOTALK_FOLDERS = ("benchmarks", "botalk/templates", "examples", "stdlib", "tests/stdlib")
LINT_IMPORTS = "from importlinter.cli import lint_imports_command; lint_imports_command()"


def copy_installed_layout(into: Path) -> None:
    """Neither mypy nor import-linter can see that lsp/ is `botalk.lsp` in an editable install."""
    folders = tomllib.loads(SETTINGS.read_text(encoding="utf-8"))["tool"]["setuptools"]["package-dir"]
    for package, folder in sorted(folders.items()):
        shutil.copytree(
            ROOT / folder, into.joinpath(*package.split(".")), ignore=shutil.ignore_patterns("__pycache__")
        )


def private_imports(package: Path) -> list[str]:
    """Each import of a name, or from a module, that starts with an underscore."""
    found = []
    for path in sorted(package.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                origin = (
                    "." * node.level + (node.module or "") + "." if isinstance(node, ast.ImportFrom) else ""
                )
                for name in (origin + alias.name for alias in node.names):
                    if re.match(r"(botalk\b.*|\..*)?\._(?!_)", name):
                        found.append(f"{path.relative_to(package.parent)}:{node.lineno}: {name} is private")
    return found


def passes(folder: Path, *arguments: str | Path) -> bool:
    return subprocess.run([sys.executable, *arguments], cwd=folder, check=False).returncode == 0


def main() -> int:
    programs = [folder for folder in BOTALK_FOLDERS if any((ROOT / folder).rglob("*.bt"))]
    hosts = sorted({path.parent for path in (ROOT / "examples").glob("*/*.py")})
    with tempfile.TemporaryDirectory() as name:
        layout = Path(name)
        copy_installed_layout(layout)
        shutil.copy(SETTINGS, layout)
        private = private_imports(layout / "botalk")
        print(*private, sep="\n", end="\n" if private else "")
        results = [
            not private,
            passes(ROOT, "-m", "ruff", "check"),
            passes(ROOT, "-m", "ruff", "format", "--check"),
            passes(ROOT, "-m", "botalk", "fmt", "--check", *programs),
            passes(layout, "-m", "mypy", "--cache-dir", MYPY_CACHE, "botalk"),
            # Each example is a program of its own.
            *(passes(layout, "-m", "mypy", "--cache-dir", MYPY_CACHE, folder) for folder in hosts),
            passes(layout, "-c", LINT_IMPORTS, "--no-cache", "--no-logo"),
        ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
