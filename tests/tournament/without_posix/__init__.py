"""The environment in which every Python process runs this folder's sitecustomize.py as it starts."""

from pathlib import Path

WITHOUT_POSIX = {"PYTHONPATH": str(Path(__file__).parent)}
