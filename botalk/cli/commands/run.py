"""`botalk run`."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from botalk.cli import status
from botalk.cli.display.streams import counted, note
from botalk.cli.display.world import Printer, RelayingWorld
from botalk.cli.options.extras import cluster_option, require
from botalk.cli.options.profiling import Profiling, profiling_option
from botalk.cli.options.reloading import Live, live_options
from botalk.cli.options.reporting import report_option, write_report
from botalk.cli.options.saving import Saving, save_option
from botalk.cli.options.society import LoadedSociety, SocietyOptions, society_options
from botalk.cli.options.tracing import Tracing, tracing_options
from botalk.runtime.deadlock import OpenWait, summary
from botalk.runtime.hooks import ObservableSociety
from botalk.worlds.pictures import figure_lines

if TYPE_CHECKING:
    from botalk.report.recording import Recording
    from botalk.runtime.splitting.coordinator import SplitSociety

MOST_WORKERS = 256


@click.command(
    epilog="""\b
Examples:
  botalk run guard.bt
  botalk run captain.bt soldier.bt:5 --turns 200 --seed 7
  botalk run guard.bt --trace --why Defend
  botalk run miner.bt:4 --world grid --report mine.html
  botalk run guard.bt --world room.py:Room --world-option degrees=12
  botalk run guard.bt --reload --pace 20 --turns 40
  botalk run guard.bt --turns 50 --save guard.save
  botalk run --resume guard.save --turns 80
  botalk run guard.py"""
)
@society_options
@save_option
@click.option(
    "--workers",
    metavar="N",
    type=click.IntRange(1, MOST_WORKERS),
    help="Split the society over N processes, with Ray. The output is the same.",
)
@cluster_option
@report_option
@tracing_options
@profiling_option
@live_options
def command(
    wanted: SocietyOptions,
    saving: Saving,
    workers: int | None,
    cluster: str | None,
    report: Path | None,
    tracing: Tracing,
    profiling: Profiling,
    live: Live,
) -> int:
    """Run a society of agents, and print what they log and say; and what they order, if there is no world.

    Each FILE is Botalk source or compiled Python, and gives COUNT agents (one if left out; 1,000,000 in all
    at most). Ids count from 1 in the order given. The run ends at the turn limit, at !Stop, or when nothing
    more can happen, and then it says who is left waiting; with --reload, it ends only at !Stop or after
    --turns. In a world it ends when that is over, and not when the agents are idle; then it prints the
    world's figures. The exit status is 1 if a fault was not handled.
    """
    live.check(report)
    if workers:
        require("ray", extra="cluster", by="--workers")
        watching = {"--report": report, "a trace": tracing, "--profile": profiling, "--reload": live.reload}
        for option, asked in (watching | {"--save": saving.file, "--resume": wanted.resume}).items():
            if asked:
                raise status.Refusal(f"{option} cannot go with --workers; one process gives the same run")
        if wanted.world.name:
            raise status.Refusal("--world cannot go with --workers: all the agents share one world's state")
    elif cluster:
        raise status.Refusal("--cluster needs --workers N, the number of parts to split the society into")
    loaded = load(wanted, saving, report, tracing, traced=bool(tracing or profiling or report))
    agents = loaded.agents

    printer = Printer(loaded.faults)
    world = RelayingWorld(lambda relayed: printer.show(relayed[1]))
    with ExitStack() as stack:
        society: ObservableSociety | SplitSociety
        step: Callable[[], object]
        if workers:
            from botalk.cli.options.splitting import split_society

            society = stack.enter_context(split_society(agents, printer, loaded.seed, workers, cluster))
            step = society.step
        else:
            world.supplier = loaded.import_helpers()
            society = loaded.start(world)
            check_world(world, loaded, saving, tracing)
            if live.reload and not agents.sources():
                raise status.Refusal("--reload watches .bt files, and these are all compiled")
            step = stack.enter_context(_recorded(report, society, world, loaded))
            stack.enter_context(tracing.following(society, agents.modules))
            profiling.follow(society)

        def content() -> dict[str, object]:
            assert isinstance(society, ObservableSociety)
            return loaded.content(society, world, printer.faults.counts)

        is_ending = stack.enter_context(saving.afterwards(content, lambda: f"turn {society.turn}"))
        pause = live.between_turns(agents, is_ending)
        ended = wanted.resume is not None and has_ended(society, world, loaded, live)
        while not ended:
            step()
            if not (ended := is_ending() or has_ended(society, world, loaded, live)):
                pause(society.idle)
    return conclude(printer, world)


def load(
    wanted: SocietyOptions, saving: Saving, report: Path | None, tracing: Tracing, *, traced: bool
) -> LoadedSociety:
    """It refuses options that cannot work, before the first turn."""
    saving.check_files(wanted.resume, report, tracing.file)
    loaded = wanted.load(traced=traced)
    if loaded.world is None:
        tracing.check_names(loaded.agents.modules)
    tracing.check_file()
    saving.check_modules(loaded.agents.modules)
    return loaded


def check_world(world: RelayingWorld, loaded: LoadedSociety, saving: Saving, tracing: Tracing) -> None:
    """As `load`, for what is known only once the world has joined, and has perhaps loaded more agents."""
    tracing.check_names(loaded.agents.modules)
    if saving.file and world.chosen and (obstacle := world.chosen.obstacle_to_saving()):
        raise status.Refusal(f"--save cannot keep this world: {obstacle}")


def conclude(printer: Printer, world: RelayingWorld) -> int:
    """Gives the exit status."""
    for line in figure_lines(world.chosen.figures()) if world.chosen else ():
        printer.show(f"{line}\n")
    printer.note_faults_not_shown()
    return status.FAILED if printer.faults.counts.total() else status.FINE


def has_ended(
    society: "ObservableSociety | SplitSociety", world: RelayingWorld, loaded: LoadedSociety, live: Live
) -> bool:
    """If it has, this also says what the user may not expect."""
    if society.stopped or world.is_over:
        return True
    # A world may move by itself, and wake the agents at any time.
    if society.idle and not (live.reload or world.chosen):
        _note_waits("Nothing more can happen, but", society.open_waits())
        return True
    if loaded.turns is not None or live.reload or society.turn != loaded.last_turn:
        return society.turn == loaded.turns
    note(f"Stopped after {society.turn} turns; --turns sets another limit.")
    if society.idle:
        _note_waits("The agents are idle, but", society.open_waits())
        return True
    remote = [wait for wait in society.open_waits() if wait.is_remote]
    if any(wait.is_overdue for wait in remote):
        _note_waits("Between agents,", remote)
    return True


def _note_waits(opening: str, waits: list[OpenWait]) -> None:
    if waits:
        note(f"{opening} {counted(len(waits), 'run')} {'is' if len(waits) == 1 else 'are'} still waiting:")
        for line in summary(waits):
            note(f"  {line}")


def recording_of(society: ObservableSociety, world: RelayingWorld, loaded: LoadedSociety) -> "Recording":
    from botalk.report.recording import Recording

    name = ", ".join(dict.fromkeys(module.name for module in loaded.agents.modules))
    recording = Recording(name, society, loaded.agents.texts)
    if world.chosen:
        recording.show_world(world.chosen)
    return recording


@contextmanager
def _recorded(
    report: Path | None, society: ObservableSociety, world: RelayingWorld, loaded: LoadedSociety
) -> Iterator[Callable[[], object]]:
    """Gives the way to take a turn."""
    if report is None:
        yield society.step
        return
    recording = recording_of(society, world, loaded)
    is_whole = False

    def step() -> None:
        nonlocal is_whole
        recording.record(society.step)
        has_come_to_rest = world.is_over if world.chosen else society.idle
        is_whole = society.stopped or has_come_to_rest or society.turn == loaded.last_turn

    try:
        yield step
    finally:
        write_report(report, recording, is_whole=is_whole)
