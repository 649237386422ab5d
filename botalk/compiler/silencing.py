"""Drops the warnings that a comment or botalk.toml's `[check] ignore` silences."""

from botalk.compiler.bridge import bot_queries
from botalk.compiler.bridge.bot_queries import Name
from botalk.compiler.diagnostic import Diagnostic
from botalk.compiler.ignore_comments import ignore_comments
from botalk.compiler.source import Source
from botalk.project import Project


def silenced(source: Source, diagnostics: list[Diagnostic], project: Project | None) -> list[Diagnostic]:
    """Without the warnings that are to be ignored, and with one for each code there that no warning has."""
    comments = ignore_comments(source)
    codes = [Name(code, *span) for comment in comments for code, span in comment.codes]
    everywhere = project.ignored if project else ()
    if project and source.path == project.path:
        codes += [Name(code, *project.span(("check", "ignore"), code)) for code in dict.fromkeys(everywhere)]
    # Such a file gets no warnings, and what looks like a comment in it may be none.
    if not any(each.code in ("syntax", "encoding", "limit") for each in diagnostics):
        diagnostics = diagnostics + bot_queries.code_warnings(codes)
    here = {(comment.line, code) for comment in comments for code, _ in comment.codes}
    return [
        each
        for each in diagnostics
        if each.severity == "error"
        or not (each.code in everywhere or (here and (source.position(each.start)[0], each.code) in here))
    ]
