"""npm fetches the extension's dependencies, so most of these tests need a package index."""

import json
import re
import zipfile
from importlib.metadata import version

import pytest
from command_line import ROOT, spawn, write

from botalk.compiler.source import read_source
from botalk.compiler.syntax import parse, tokens
from botalk.compiler.syntax.tables import tables

EXTENSION = ROOT / "editors/vscode"
pytestmark = pytest.mark.xdist_group("vscode")


def scopes(built, *paths):
    result = spawn(built / "editors/vscode/tools/scopes.js", *paths, command=["node"])
    assert result.status == 0, result.err
    return json.loads(result.out)


def test_the_package_has_its_licences_and_botalks_version(built):
    with zipfile.ZipFile(built / "build/botalk.vsix") as archive:
        manifest = json.loads(archive.read("extension/package.json"))
        assert b"vscode-languageclient" in archive.read("extension/dist/third-party-licences.txt")
        assert not [name for name in archive.namelist() if "node_modules" in name]
    assert manifest["version"] == version("botalk")


def test_the_grammar_agrees_with_the_compiler_on_real_files(built):
    read = [read_source(path) for top in ("examples", "tests") for path in sorted((ROOT / top).rglob("*.bt"))]
    sources = [source for source, errors in read if not errors and not parse(source).errors]
    assert len(sources) > 30
    paths = [write(built / f"{number}.bt", source.text) for number, source in enumerate(sources)]
    for source, pieces in zip(sources, scopes(built, *paths), strict=True):
        for kind, wanted in {
            "COMMENT": "comment",
            "STRING": "string|.*escape",
            "NUMBER": ".*numeric",
        }.items():
            coloured = "".join(text for text, scope in pieces if re.match(wanted, scope))
            actual = "".join(token.text for token in tokens(source) if token.kind == kind)
            assert coloured == actual.replace("\n", ""), source.path
        assert not [text for text, scope in pieces if scope.startswith("invalid")], source.path
        assert not [text for text, scope in pieces if scope == "source.botalk" and re.search(r"\w", text)]


def test_what_each_word_is_taken_for(built):
    text = "+Plan: Défense { *Execute: { if (NOT Belief:Post|if) !Log['open\n"
    text += "wait Execute * iffy; !Gamestate:Turn"
    (pieces,) = scopes(built, write(built / "sample.bt", text))
    assert [(text, scope.removesuffix(".botalk")) for text, scope in pieces if re.search(r"\w", text)] == [
        ("+Plan", "storage.type"),
        ("Défense", "entity.name.function"),
        ("*Execute", "keyword.other.clause"),
        ("if", "keyword.control"),
        ("NOT", "keyword.operator.wordlike"),
        ("Belief", "storage.type"),
        ("Post", "entity.name.type"),
        ("if", "variable.other.property"),
        ("!Log", "support.function"),
        ("open", "string.quoted.single"),
        ("wait", "keyword.control"),
        ("Execute", "variable.other"),
        ("iffy", "variable.other"),
        ("!Gamestate", "support.class"),
        ("Turn", "support.variable"),
    ]


@pytest.mark.parametrize(
    ("text", "keywords", "introduced"),
    [
        ("+Rule: R|(X) with (X = A ?? 1) if (X);", "+Rule with ?? if", "R"),
        ("[by foreach (by in with) with (X = by) by (X)]", "foreach in with by", ""),
        ("with = {by: A|with; for: B.by; Rule: C; While: D}; nearby (", "", ""),
        ("!Achieve:for[1] for 2; !Intend:Go|Boss; !Intended:for;", "for", "for Go"),
        ("*On: -for, B, -with as E *While: {} *Achieves: G", "*On as *While *Achieves", "for B with G"),
    ],
)
def test_a_word_is_a_keyword_only_where_it_is_special(built, text, keywords, introduced):
    (pieces,) = scopes(built, write(built / "sample.bt", text))
    special = [word for word, scope in pieces if scope.startswith(("keyword", "storage"))]
    assert [word for word in special if len(word) > 1] == keywords.split()
    assert [word for word, scope in pieces if scope.startswith("entity")] == introduced.split()


def test_the_grammar_knows_every_keyword():
    grammar = (EXTENSION / "syntaxes/botalk.tmLanguage.json").read_text(encoding="utf-8")
    assert {word.removeprefix("Init") for word in tables().keywords} <= set(re.findall(r"\w+", grammar))


def test_the_lock_file_names_no_registry():
    packages = json.loads((EXTENSION / "package-lock.json").read_text(encoding="utf-8"))["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []
