"""What a study looks like: a line for each candidate, and the outcome as text or JSON."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from botalk.cli.display.escaping import escape
from botalk.cli.display.streams import counted, note
from botalk.cli.display.tournament import TALLY_TITLES, tally_cells
from botalk.project import FILE_NAME, STANDARD_NAME
from botalk.tuning.judgement import Judgement
from botalk.tuning.override import written
from botalk.tuning.study import Candidate, best
from botalk.tuning.tunable_bot import TunableBot

_VERDICTS = {
    "better": "The tuned bot is better",
    "worse": "The tuned bot is worse",
    "unclear": "These matches do not tell the two apart",
}


@dataclass(frozen=True)
class Outcome:
    bot: TunableBot
    candidates: Sequence[Candidate]
    trials: int
    played: int
    # None if the study was cut short, and so wrote no module.
    judgement: Judgement | None


def note_candidate(so_far: Sequence[Candidate], trials: int) -> None:
    index = len(so_far) - 1
    remark = " (the bot as it stands)" if index == 0 else " (the best so far)" * (best(so_far) == index)
    note(f"Candidate {index + 1} of {trials} scores {so_far[index].score:.3f}{remark}")


def show_json(outcome: Outcome) -> None:
    winner, judgement = best(outcome.candidates), outcome.judgement
    summary = {
        "candidates": [asdict(each) for each in outcome.candidates],
        "best": None if winner is None else winner + 1,
        "played": outcome.played,
        "judgement": asdict(judgement) if judgement else None,
        "module": outcome.bot.module,
        "file": str(outcome.bot.file) if judgement else None,
    }
    print(json.dumps(summary), flush=True)


def show_text(outcome: Outcome) -> None:
    scored = sum(each.score is not None for each in outcome.candidates)
    lines = [f"Candidates scored: {scored:,} of {outcome.trials:,}. Matches played now: {outcome.played:,}."]
    winner = best(outcome.candidates)
    if winner == 0:
        lines.append("None scored more than the bot as it stands.")
    elif winner is not None:
        rows = [("Number", "Untuned", f"Candidate {winner + 1}")]
        for entry, number in outcome.candidates[winner].numbers.items():
            rows.append((entry, written(outcome.bot.numbers[entry]), written(number)))
        lines += ["", *_table(rows)]
    if outcome.judgement:
        lines += ["", *_judged(outcome.judgement), "", *_advice(outcome.bot)]
    else:
        lines += ["", "No module was written. The same command goes on from here."]
    print("\n".join(map(escape, lines)), flush=True)


def _judged(judgement: Judgement) -> list[str]:
    records = {"Untuned": judgement.untuned, "Tuned": judgement.tuned}
    rows = [(title, *tally_cells(each), f"{each['score']:.3f}") for title, each in records.items()]
    return [
        *_table([("Fresh seeds", *TALLY_TITLES, "Score"), *rows]),
        "",
        f"{_VERDICTS[judgement.verdict]}: of {counted(judgement.seeds, 'seed')}, "
        f"tuning scored more on {judgement.ahead:,} and less on {judgement.behind:,}.",
    ]


def _advice(bot: TunableBot) -> list[str]:
    line = f"  everyone = {json.dumps([*bot.project.own_everyone, bot.module], ensure_ascii=False)}"
    if bot.standard:
        extends = f'  extends = "{STANDARD_NAME}"'
        return [f"Wrote {bot.file}. To use it, put this in a {FILE_NAME} beside it:", extends, line]
    return [f"Wrote {bot.file}. To use it, set this in {bot.project.path}, above any [table]:", line]


def _table(rows: Sequence[tuple[str, ...]]) -> list[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([title.ljust(first), *map(str.rjust, cells, widths)]) for title, *cells in rows]
