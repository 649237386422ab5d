"""A society as data, and back. docs/saving.md describes the format.

Each file here handles one part of a society in both directions. Files that users keep depend on the names
that they write: add to them, and change none without raising `FORMAT`.
"""

from botalk.runtime.errors import SaveError
from botalk.runtime.saving.files import read_save, write_save
from botalk.runtime.saving.modules import check_savable, compiled_files, describe_modules, load_modules
from botalk.runtime.saving.packing import PackedSnapshot
from botalk.runtime.saving.snapshots import Snapshot, society_and_world, society_content

__all__ = [
    "PackedSnapshot",
    "SaveError",
    "Snapshot",
    "check_savable",
    "compiled_files",
    "describe_modules",
    "load_modules",
    "read_save",
    "society_and_world",
    "society_content",
    "write_save",
]
