"""The arguments of the protocol's requests, as far as Botalk reads them. Other fields are ignored."""

import json
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

Count = Annotated[int, Meta(ge=0)]


class Refusal(Exception):
    """A request cannot be met. Its response fails, with this message."""


class Arguments(Struct, frozen=True, rename="camel"):
    """Also those of a request that has none."""


class Initialize(Arguments, frozen=True):
    lines_start_at1: bool = True
    columns_start_at1: bool = True
    path_format: Literal["path", "uri"] = "path"
    supports_variable_type: bool = False
    supports_variable_paging: bool = False


class Launch(Arguments, frozen=True):
    command: str | None = None
    args: list[str] = field(default_factory=list)
    cwd: str | None = None
    stop_on_entry: bool = False
    no_debug: bool = False
    world: str | None = None
    world_options: dict[str, Any] = field(default_factory=dict)

    @property
    def all_args(self) -> list[str]:
        world = [f"--world={self.world}"] if self.world else []
        options = (f"--world-option={name}={_as_toml(value)}" for name, value in self.world_options.items())
        return [*self.args, *world, *options]


def _as_toml(value: object) -> str:
    if value is None:
        raise Refusal("`worldOptions` cannot hold null; leave that option out")
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_as_toml(key)} = {_as_toml(each)}' for key, each in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_as_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


class Restart(Arguments, frozen=True):
    arguments: Launch | None = None


class Source(Arguments, frozen=True):
    path: str | None = None
    source_reference: int = 0


class Conditional(Arguments, frozen=True, kw_only=True):
    condition: str | None = None
    hit_condition: str | None = None


class SourceText(Arguments, frozen=True):
    source_reference: int = 0
    source: Source = Source()


class SourceBreakpoint(Conditional, frozen=True):
    line: int
    log_message: str | None = None


class SetBreakpoints(Arguments, frozen=True):
    source: Source
    breakpoints: list[SourceBreakpoint] | None = None
    # The older way to give them.
    lines: list[int] = field(default_factory=list)


class FunctionBreakpoint(Conditional, frozen=True):
    name: str


class SetFunctionBreakpoints(Arguments, frozen=True):
    breakpoints: list[FunctionBreakpoint]


class DataBreakpoint(Conditional, frozen=True):
    data_id: str
    access_type: Literal["read", "write", "readWrite"] | None = None


class SetDataBreakpoints(Arguments, frozen=True):
    breakpoints: list[DataBreakpoint]


class DataBreakpointInfo(Arguments, frozen=True):
    name: str
    variables_reference: int | None = None
    frame_id: int | None = None


class SetExceptionBreakpoints(Arguments, frozen=True):
    filters: list[str]


class OfThread(Arguments, frozen=True):
    thread_id: int


class StackTrace(OfThread, frozen=True):
    start_frame: Count = 0
    levels: Count = 0


class Scopes(Arguments, frozen=True):
    frame_id: int


class Variables(Arguments, frozen=True):
    variables_reference: int
    filter: Literal["indexed", "named"] | None = None
    start: Count = 0
    count: Count = 0


class Evaluate(Arguments, frozen=True):
    expression: str
    frame_id: int | None = None
    context: str | None = None
