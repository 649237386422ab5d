"""`--profile`, for the verbs that run agents."""

import click

from botalk.cli.display.profile import show_profile
from botalk.cli.options.declaring import option_group
from botalk.runtime.hooks import ObservableSociety
from botalk.runtime.profiling import Profiler


class Profiling:
    """It is false unless the user asked for a profile, which needs a translation for tracing."""

    def __init__(self, profile: bool) -> None:
        self._wanted = profile
        self._profiler: Profiler | None = None

    def __bool__(self) -> bool:
        return self._wanted

    def follow(self, society: ObservableSociety) -> None:
        """One profile, of all the societies that it follows, is shown when the verb ends, however it does."""
        if not self:
            return
        if self._profiler is None:
            profiler = self._profiler = Profiler()
            click.get_current_context().call_on_close(lambda: show_profile(profiler))
        society.profile(self._profiler)


profiling_option = option_group(
    "profiling",
    Profiling,
    click.option("--profile", is_flag=True, help="At the end, show time and work by plan and by line."),
)
