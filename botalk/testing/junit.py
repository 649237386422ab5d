"""Outcomes as JUnit XML, which CI services read."""

import re
from collections.abc import Sequence
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from botalk.testing.running import Outcome

# XML 1.0 cannot hold these, even as references.
_FORBIDDEN = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def junit_xml(outcomes: Sequence[Outcome]) -> bytes:
    root = Element("testsuites", _totals(outcomes))
    for path, group in groupby(outcomes, lambda outcome: outcome.path):
        cases, file = list(group), _legal(path.as_posix())
        suite = SubElement(root, "testsuite", {"name": file, **_totals(cases)})
        for each in cases:
            case = SubElement(
                suite, "testcase", name=_legal(each.name), classname=file, time=f"{each.seconds:.3f}"
            )
            if each.failure:
                failure = SubElement(case, "error" if each.broken else "failure")
                failure.set("message", _legal(each.failure[0]))
                failure.text = _legal("\n".join(each.failure))
            if each.log:
                SubElement(case, "system-out").text = _legal("\n".join(each.log))
    indent(root)
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"


def _totals(outcomes: Sequence[Outcome]) -> dict[str, str]:
    return {
        "tests": str(len(outcomes)),
        "failures": str(sum(bool(each.failure) and not each.broken for each in outcomes)),
        "errors": str(sum(each.broken for each in outcomes)),
        "time": f"{sum(each.seconds for each in outcomes):.3f}",
    }


def _legal(text: str) -> str:
    return _FORBIDDEN.sub(lambda found: ascii(found[0])[1:-1], text)
