"""The standard library. Its folders are for readers: `Uses` finds a module in any of them by its name."""

import os
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parent
STANDARD_BOT = ROOT / "abot"


@cache
def folders() -> tuple[Path, ...]:
    return tuple(sorted({path.parent for path in ROOT.rglob("*.bt")}))


def contains(path: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(ROOT))
