"""Choosing among ways to say one thing."""

from collections import Counter
from zlib import crc32


def varied(facts: str, *wordings: str) -> str:
    """One of the wordings. The same facts always get the same one, so a redraft rewords nothing else."""
    return wordings[crc32(facts.encode(errors="replace")) % len(wordings)]


class Wordings:
    """Goes round the ways of saying a thing, from a start that the seed picks."""

    def __init__(self, seed: str) -> None:
        self.seed, self.used = seed, Counter[str]()

    def __call__(self, topic: str, *ways: str) -> str:
        """One of the ways. Those that are empty do not apply."""
        possible = [way for way in ways if way]
        self.used[topic] += 1
        return possible[(crc32(f"{self.seed} {topic}".encode()) + self.used[topic]) % len(possible)]
