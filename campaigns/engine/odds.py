"""The exact distribution of a dice expression, counted in whole numbers."""

from collections import Counter, deque
from fractions import Fraction
from itertools import accumulate, pairwise
from math import comb, gcd, prod

from msgspec import Struct

from campaigns.engine.notation import Edge, Expression, Term

MOST_TOTALS = 250_000
_MOST_PAIRS = 4_000_000  # of totals, when kept dice are added to others


class Odds(Struct, frozen=True):
    """Past MOST_TOTALS possible totals `distribution` is None, and with an edge so is `mean`."""

    min: int
    max: int
    mean: float | None
    distribution: dict[int, float] | None


def odds(expression: Expression) -> Odds:
    ends = [_ends(term) for term in expression.terms]
    low, high = sum(min(pair) for pair in ends), sum(max(pair) for pair in ends)
    ways = _ways_above_lowest(_pools(expression))
    for term in filter(_drops, expression.terms):
        ways = ways and _added(ways, _kept_ways(term))
    if ways is None:
        return Odds(low, high, None if expression.edge else float(sum(map(_mean, expression.terms))), None)
    counts = _with_edge(list(ways.values()), expression.edge)
    totals, rolls = [low + above for above in ways], sum(counts)
    mean = sum(total * count for total, count in zip(totals, counts, strict=True)) / rolls
    return Odds(low, high, mean, {total: count / rolls for total, count in zip(totals, counts, strict=True)})


def _ends(term: Term) -> tuple[int, int]:
    """The term's totals when all its dice show their lowest face, and their highest."""
    if not term.sides:
        return term.times, term.times
    return term.keeps * term.times, term.keeps * term.sides * term.times


def _drops(term: Term) -> bool:
    return term.keeps < term.count


def _mean(term: Term) -> Fraction:
    if not _drops(term):
        return Fraction(sum(_ends(term)), 2)
    above = sum(total * count for total, count in _kept_ways(term).items())
    return min(_ends(term)) + Fraction(above, term.sides**term.count)


def _kept_ways(term: Term) -> dict[int, int]:
    """The number of rolls that give each total of a keep-or-drop term, counted up from its lowest total.

    Rolls are counted by the lowest face kept, and by how many dice beat it.
    """
    count, keeps, sides = term.count, term.keeps, term.sides
    counts = [0] * (keeps * (sides - 1) + 1)
    for face in range(sides):
        higher = sides - 1 - face
        for above in range(keeps if higher else 1):
            rest = count - above
            rolls = comb(count, above) * sum(
                comb(rest, below) * face**below for below in range(count - keeps + 1)
            )
            for more, ways in _dense([Term(above, higher)] if above and higher > 1 else []).items():
                counts[keeps * face + above + more] += rolls * ways
    # Keeping the lowest mirrors keeping the highest, and so does subtracting.
    mirrored = bool(term.drop_highest) != (term.times < 0)
    found = Counter[int]()
    for total, ways in enumerate(reversed(counts) if mirrored else counts):
        found[total * abs(term.times)] += ways
    return found


def _added(first: dict[int, int], second: dict[int, int]) -> dict[int, int] | None:
    """The ways to get each sum of two distributions, in rising order. None if there are too many."""
    if len(first) * len(second) > _MOST_PAIRS:
        return None
    ways = Counter[int]()
    for total, count in first.items():
        for more, other_count in second.items():
            ways[total + more] += count * other_count
    return dict(sorted(ways.items())) if len(ways) <= MOST_TOTALS else None


def _pools(expression: Expression) -> list[Term]:
    """The plain dice, with those of one size and multiplier merged.

    Signs are dropped: a die is symmetrical, so its sign only moves the lowest total.
    """
    counts = Counter[tuple[int, int]]()
    for term in expression.terms:
        if term.sides > 1 and term.count and term.times and not _drops(term):
            counts[term.sides, abs(term.times)] += term.count
    return [Term(count, sides, times) for (sides, times), count in counts.items()]


def _span(pools: list[Term]) -> int:
    """How many steps lie between the lowest total and the highest."""
    step = gcd(*(pool.times for pool in pools)) or 1
    return sum(pool.count * (pool.sides - 1) * pool.times for pool in pools) // step


def _ways_above_lowest(pools: list[Term]) -> dict[int, int] | None:
    """The ways to roll each total, counted up from the lowest. None if there are too many totals."""
    if _span(pools) < MOST_TOTALS:
        return _dense(pools)
    groups = [[pool for pool in pools if pool.times == times] for times in {pool.times for pool in pools}]
    if prod(_span(group) + 1 for group in groups) > MOST_TOTALS:
        return None
    ways: dict[int, int] | None = {0: 1}
    for part in map(_dense, groups):
        ways = ways and _added(ways, part)
    return ways


def _dense(pools: list[Term]) -> dict[int, int]:
    """The ways to roll each total of these pools, counted up from the lowest.

    Adding one die at a time is too slow for 200d1000, so each count is found from earlier ones.
    The counts are the coefficients of P = Π (1 - x^j)^e. From P' = P · (log P)', the k-th is
    -Σ e · j · (p[k-j] + p[k-2j] + …) / k, and each of those inner sums is kept running.
    """
    step, span = gcd(*(pool.times for pool in pools)) or 1, _span(pools)
    weights = Counter[int]()
    for pool in pools:
        stride = pool.times // step
        weights[stride] += pool.count * stride
        weights[stride * pool.sides] -= pool.count * stride * pool.sides
    sums = [(weight, deque([0] * (j - 1) + [1])) for j, weight in weights.items() if j <= span]
    half = [1]
    for k in range(1, span // 2 + 1):
        count = sum(weight * running[0] for weight, running in sums) // k
        half.append(count)
        for _, running in sums:
            running.append(running.popleft() + count)
    counts = half + half[: span + 1 - len(half)][::-1]
    return {k * step: count for k, count in enumerate(counts) if count}


def _with_edge(counts: list[int], edge: Edge) -> list[int]:
    """The counts when the roll is made twice and the higher or lower is kept.

    The higher of two rolls is at most a total only when both are, so the running counts are squared.
    """
    if not edge:
        return counts
    order = 1 if edge is Edge.ADVANTAGE else -1
    squares = (reached * reached for reached in accumulate(counts[::order], initial=0))
    return [after - before for before, after in pairwise(squares)][::order]
