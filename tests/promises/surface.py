"""What a program can depend on, read from the installed Botalk: Python names, flags and JSON fields."""

import inspect
import json
import re
from importlib import import_module
from pathlib import Path

from command_line import agent, call, write

import botalk
import botalk.runtime
from botalk.runtime.version import INTERFACE

# These two classes have further attributes, which the manual does not promise.
PROMISED_ATTRIBUTES = {"Agent": ["id", "name", "turn"], "Module": ["name"]}


def python_names():
    """Each public name, with its parameters if it is called."""
    found = {}
    for package in (botalk, botalk.runtime):
        for name in package.__all__:
            value = getattr(package, name)
            is_made_by_users = name not in PROMISED_ATTRIBUTES and not _is_exception(value)
            found[f"{package.__name__}.{name}"] = _parameters(value) if is_made_by_users else []
            for member in _members(name, value):
                found[f"{package.__name__}.{name}.{member}"] = _parameters(getattr(value, member, None))
    return found


def _is_exception(value):
    return isinstance(value, type) and issubclass(value, Exception)


def _members(name, value):
    if not isinstance(value, type) or _is_exception(value):
        return []
    return PROMISED_ATTRIBUTES.get(name) or [member for member in dir(value) if not member.startswith("_")]


def _parameters(value):
    if not callable(value):
        return []
    parameters = inspect.signature(value).parameters.values()
    return [
        str(each.replace(annotation=each.empty)) + " by keyword" * (each.kind == each.KEYWORD_ONLY)
        for each in parameters
    ]


def interface_names():
    """By the runtime's interface that this release compiles for, all that its modules may import."""
    name = f"botalk.runtime.interface{INTERFACE}"
    return {name: sorted(each for each in vars(import_module(name)) if not each.startswith("_"))}


def flags():
    """By verb, each option as --help spells it."""
    verbs = re.findall(r"^  (\w+)  ", call("--help").out.partition("Commands:")[2], re.MULTILINE)
    options = {verb: call(verb, "--help").out.partition("Options:")[2] for verb in verbs}
    return {
        verb: sorted(
            {
                flag + (f" {choice}" if choice else "")
                for names, choices in re.findall(r"^  (-[\w-]+(?:, -[\w-]+)*)(?: \[([\w|]+)\])?", text, re.M)
                for flag in names.split(", ")
                for choice in choices.split("|")
            }
        )
        for verb, text in options.items()
    }


def json_fields():
    """By verb, the path of each field that it prints. The current folder must hold a tunable bot."""
    write("wrong.bt", agent("!Speek['x'];"))
    short = ["--minutes", 0.1, "--json"]
    printed = {
        "check": call("check", "wrong.bt", "--format", "json"),
        "play": call("play", ".", *short),
        "tournament": call("tournament", ".", "--seeds", 1, "--results", "fields.jsonl", *short),
        "tune": call(
            "tune", ".", "--seeds", 1, "--fresh-seeds", 2, "--trials", 2, "--study", "fields", *short
        ),
    }
    printed = {verb: json.loads(result.out) for verb, result in printed.items()}
    printed["results file"] = json.loads(Path("fields.jsonl").read_bytes())
    return {verb: sorted(set(_paths(value))) for verb, value in printed.items()}


def _paths(value, path=""):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{path}.{key}"
            yield from _paths(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from _paths(inner, path)
