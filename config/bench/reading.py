"""Shows that reading time grows in step with size: `python -m config.bench.reading`."""

import json
import sys
import time
from collections.abc import Callable

from campaigns.imports.readers.entries import Context
from campaigns.imports.readers.reading import read_file

FEW, MANY, BAR, TRIES = 250, 2_500, 12, 7


def _line(number: int) -> str:
    return (
        f"Imp {number}\nIt lives in the bog.\nAC 6 [13], HD 2 ({number % 16 + 1}hp), Att 2 × claw (1d4),"
        f" THAC0 18 [+1], MV 60’ (20’), SV D12 W13 P14 B15 S16, ML 7 (9 with chief), XP {number}\n"
    )


def _actor(number: int) -> str:
    system = {"hp": {"hd": "2d8", "value": 9, "max": 9}, "aac": {"value": 13}, "details": {"xp": number}}
    items = [{"name": "Bite", "type": "weapon", "system": {"damage": "1d6"}}]
    return json.dumps({"name": f"Wolf {number}", "type": "monster", "system": system, "items": items})


FORMS: dict[str, tuple[str, Callable[[int], str]]] = {
    "B/X stat blocks": ("", _line),
    "Mothership lines": ("", lambda number: f"Leech {number} [C:55 Rasp 2d10 DMG I:30 AP:5 W:3(20)]"),
    "Foundry compendium": ("", _actor),
    "CSV": ("Name,AC,HD,hp,Attacks,Morale\n", lambda number: f"Rat {number},7 [12],1,4,bite (1d3),5"),
}


def _seconds(header: str, write: Callable[[int], str], count: int) -> float:
    data = (header + "\n".join(map(write, range(count)))).encode()
    # Both sizes are timed for as long, or the short one's best try would owe more to luck.
    times, start = MANY // count, time.process_time()
    for _ in range(times):
        reading = read_file(data, Context())
    spent = (time.process_time() - start) / times
    if len(reading.entries) != count:
        raise SystemExit(f"Read {len(reading.entries)} of {count} creatures.")
    return spent


def main() -> int:
    ratios = []
    for title, form in FORMS.items():
        tries = [(_seconds(*form, FEW), _seconds(*form, MANY)) for _ in range(TRIES)]
        few, many = map(min, zip(*tries, strict=True))
        ratios.append(many / few)
        print(
            f"{title}: {FEW} in {few * 1000:.0f} ms, {MANY:,} in {many * 1000:.0f} ms, {many / few:.1f} times"
        )
    return int(max(ratios) > BAR)


if __name__ == "__main__":
    sys.exit(main())
