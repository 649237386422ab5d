"""How a `Session` moves through a program's run, forwards and back.

A run repeats exactly, so going back is restoring a checkpoint and playing on to an earlier `Moment`.

    travelling.py   each move, as stretches of play
    runner.py       plays the program on a thread of its own, and halts it at a point
    timeline.py     the checkpoints
    hearing.py      makes the points of points.py from the society's sites and events
    goals.py        what a stretch of play looks for, such as the end of a step
    detecting.py    which breakpoints a point hits, with lines.py, traps.py and watching.py
"""
