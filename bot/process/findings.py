"""A line of `cmo doctor`'s report."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"
    """Worth knowing, but the bot copes."""
    FAIL = "FAIL"


@dataclass(frozen=True)
class Finding:
    subject: str
    text: str
    verdict: Verdict = Verdict.OK

    def __str__(self) -> str:
        return f"{self.verdict:4}  {self.subject:9} {self.text}"


def failure(subject: str, text: str) -> Finding:
    return Finding(subject, text, Verdict.FAIL)


def note(subject: str, text: str) -> Finding:
    return Finding(subject, text, Verdict.NOTE)
