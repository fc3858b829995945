"""Choosing among ways to say one thing."""

from zlib import crc32


def varied(facts: str, *wordings: str) -> str:
    """One of the wordings. The same facts always get the same one, so a redraft rewords nothing else."""
    return wordings[crc32(facts.encode(errors="replace")) % len(wordings)]
