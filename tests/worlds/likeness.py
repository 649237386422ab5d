"""Whether a copy is like its original in every attribute, including any that are added later."""

from collections import deque

import numpy as np

# What a copy need not have, by class and attribute, and why.
UNSAVED = {
    # Caches, which change no answer.
    "Board._cells",
    "Board._indexed",
    "Explored._looked_from",
    "State._unit_indexes",
    "Terrain._route",
    "TerrainSenses._regions",
    *(f"{kind}.{name}_record" for kind in ("Entity", "ArenaEntity") for name in ("own", "public")),
    # Made anew in each turn, before they are read.
    "Baseline._budget",
    "Baseline._orders",
    "Board._refusals",
    "_ReportingWorld.orders",
}


def attributes(thing):
    slots = [name for kind in type(thing).__mro__ for name in vars(kind).get("__slots__", ())]
    return [*slots, *getattr(thing, "__dict__", ())]


def assert_alike(original, copy, unsaved=()):
    """Types and orders must be equal too, and the same parts shared."""
    pending, met = [("", original, copy)], {}
    while pending:
        path, ours, theirs = pending.pop()
        assert type(ours) is type(theirs), path
        if ours is theirs:
            continue
        if isinstance(ours, np.ndarray):
            assert np.array_equal(ours, theirs), path
        elif isinstance(ours, dict):
            assert list(ours) == list(theirs), path
            pending += [(f"{path}[{key}]", ours[key], theirs[key]) for key in ours]
        elif isinstance(ours, list | tuple | deque):
            assert len(ours) == len(theirs), path
            pending += [(f"{path}[]", *pair) for pair in zip(ours, theirs, strict=True)]
        elif not type(ours).__module__.startswith("botalk"):
            assert ours == theirs, path
        elif id(ours) in met:
            assert met[id(ours)] is theirs, path
        else:
            met[id(ours)] = theirs
            assert sorted(attributes(ours)) == sorted(attributes(theirs)), path
            for name in attributes(ours):
                # Nothing reads the gathering bonuses of the dead.
                is_outdated = name == "template" and not getattr(ours, "alive", True)
                if f"{type(ours).__name__}.{name}" not in {*UNSAVED, *unsaved} and not is_outdated:
                    pending.append((f"{path}.{name}", getattr(ours, name), getattr(theirs, name)))
