"""What became of each file, for a terminal and as JUnit XML."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from parlor.admin.report import escaped

_NOT_IN_XML = re.compile("[\ufffe\uffff]")


@dataclass(frozen=True)
class Result:
    path: Path
    kind: Literal["passed", "failure", "error"]
    """In JUnit's words: a failure is a miss, and an error is a file that is no scenario."""
    summary: str
    line: int | None = None
    details: list[str] = field(default_factory=list)
    seconds: float = 0

    def lines(self) -> list[str]:
        place = f"{self.path}:{self.line}" if self.line else self.path
        return [escaped(line) for line in (f"{place}: {self.summary}", *(f"  {d}" for d in self.details))]


def as_junit(results: Sequence[Result]) -> bytes:
    kinds = [result.kind for result in results]
    totals = {
        "tests": str(len(results)),
        "failures": str(kinds.count("failure")),
        "errors": str(kinds.count("error")),
        "time": f"{sum(result.seconds for result in results):.3f}",
    }
    root = Element("testsuites", totals)
    suite = SubElement(root, "testsuite", totals, name="parlor play")
    for result in results:
        name, time = _text(str(result.path)), f"{result.seconds:.3f}"
        case = SubElement(suite, "testcase", classname="scenarios", name=name, file=name, time=time)
        if result.kind != "passed":
            problem = SubElement(case, result.kind, message=_text(result.summary))
            problem.text = "\n".join(map(_text, result.lines()))
    indent(root)
    return bytes(tostring(root, "utf-8", xml_declaration=True)) + b"\n"


def _text(text: str) -> str:
    return _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", escaped(text))
