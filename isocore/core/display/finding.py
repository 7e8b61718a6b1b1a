"""A finding: a sentence for people, with a code for programs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    code: str
    text: str
