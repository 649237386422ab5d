"""Putting the page together: its HTML, style and scripts, and the data as gzipped JSON in base64."""

import base64
import hashlib
import zlib
from collections.abc import Iterator, Mapping
from importlib.resources import files
from string import Template

from botalk.report.packing import Packed, encoded

FORMAT = 2
# Later styles override earlier ones. Scripts only define things, until `main` runs.
_STYLES = "theme base layout transport inspector rows figures"
_SCRIPTS = """
    data lives widgets players source lists events summary transport
    camera brush ground things drawings picture map
    agents plans runs orders beliefs messages mind charts journals talk main
"""
_GZIP = 31


def page(data: Mapping[str, object]) -> str:
    """Nothing of the user's is in the markup: base64 has no character that HTML gives a meaning."""
    script = _joined(_SCRIPTS, "js")
    packer = zlib.compressobj(wbits=_GZIP)
    packed = b"".join(map(packer.compress, _json(data))) + packer.flush()
    return Template(_joined("page", "html")).substitute(
        format=FORMAT,
        style=_joined(_STYLES, "css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=base64.b64encode(packed).decode(),
    )


def _joined(names: str, suffix: str) -> str:
    folder = files(__package__) / "page"
    return "\n".join((folder / f"{name}.{suffix}").read_text(encoding="utf-8") for name in names.split())


def _json(data: Mapping[str, object]) -> Iterator[bytes]:
    """In pieces, since the whole is many times the size of the page."""
    yield b'{"format":%d' % FORMAT
    for name, value in data.items():
        yield b",%s:" % encoded(name)
        yield from value.json() if isinstance(value, Packed) else [encoded(value)]
    yield b"}"
