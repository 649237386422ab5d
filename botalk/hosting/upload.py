"""What a member sends in: Botalk source by file name, and how many agents run which files."""

import re
from typing import Annotated, Literal

import msgspec

# Of the request's body, as JSON.
MOST_BYTES = 256_000
MOST_FILES = 50
TOO_LARGE = f"an upload may have {MOST_BYTES // 1000} kB at most"
_FILE_NAME = re.compile(r"\w[\w .,'+()-]{0,76}\.[bB][tT]")


class BadUpload(Exception):
    """The message is for the member."""


class Upload(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Stores hold this form, and clients of other releases send it, so a new field needs a default."""

    files: dict[str, str]
    agents: dict[str, Annotated[int, msgspec.Meta(ge=1)]]
    # Start anew, in place of a reload.
    restart: bool = False
    # A reload applies changed starting values.
    reload_values: bool = False


class Finding(msgspec.Struct, frozen=True):
    """A diagnostic, as the member gets it. Its labels are a file, a start, an end and a text."""

    file: str
    severity: Literal["error", "warning"]
    code: Annotated[str, msgspec.Meta(pattern=r"^[a-z0-9-]+\Z")]
    message: str
    start: int
    end: int
    hint: str | None = None
    labels: list[tuple[str, int, int, str]] = []


def read_upload(body: bytes, most_agents: int) -> Upload:
    """Raises BadUpload."""
    try:
        upload = msgspec.json.decode(body, type=Upload)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadUpload(f"this is no upload of Botalk source: {str(error)[:200]}") from error
    if len(upload.files) > MOST_FILES:
        raise BadUpload(f"an upload may have {MOST_FILES} files at most")
    for name in upload.files:
        if not _FILE_NAME.fullmatch(name):
            raise BadUpload(
                f"cannot take {name[:100]!r}: only .bt files are accepted, by a name with no folder, "
                "of up to 80 letters, digits, spaces and _.,'+()-"
            )
    if not upload.agents:
        raise BadUpload("the upload asks for no agents")
    if missing := upload.agents.keys() - upload.files.keys():
        raise BadUpload(f"the upload asks for agents of {min(missing)[:100]!r}, and has no such file")
    if sum(upload.agents.values()) > most_agents:
        raise BadUpload(f"too many agents: a member's budget here is {most_agents:,}")
    return upload
