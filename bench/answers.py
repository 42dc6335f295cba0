"""Answers worked out without river, each by a method that suits one puzzle."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, product
from math import comb, prod

# How many couples on the boat's bank are whole, only a husband, only a wife, or away.
Bank = tuple[int, int, int, int]


def vertex_cover(edges: Sequence[Sequence[int]]) -> int:
    """The size of the smallest one: it holds a vertex, or else all its neighbours."""
    if not edges:
        return 0
    vertex = Counter(end for edge in edges for end in edge).most_common(1)[0][0]
    neighbours = {end for edge in edges if vertex in edge for end in edge} - {vertex}
    return min(
        len(taken) + vertex_cover([edge for edge in edges if taken.isdisjoint(edge)])
        for taken in [{vertex}, neighbours]
    )


def fewest_flips(pile: Sequence[int]) -> int:
    """A flip parts only one pair of neighbours, so it takes one for each pair whose sizes have a gap."""

    def sorts(stack: list[int], gaps: int, flips: int, last: int = 0) -> bool:
        for k in range(2, len(stack)):
            left = gaps + (abs(stack[0] - stack[k]) > 1) - (abs(stack[k - 1] - stack[k]) > 1)
            if k != last and left < flips and sorts(stack[:k][::-1] + stack[k:], left, flips - 1, k):
                return True
        return gaps == 0

    plated = [*pile, len(pile) + 1]
    gaps = sum(abs(above - below) > 1 for above, below in zip(plated, plated[1:]))
    return next(flips for flips in count(gaps) if sorts(plated, gaps, flips))


def is_calm(couples: int, husbands: int, wives: int) -> bool:
    return wives == 0 or couples + husbands == 0


def jealous_crossings(bank: Bank, room: int) -> Iterator[tuple[Bank, int]]:
    """The far bank after each kind of crossing, and how many loads are of that kind."""
    whole, husbands, wives, away = bank
    offered = [whole, whole, whole, husbands, wives]
    for both, he, she, lone_he, lone_she in product(*(range(min(n, room) + 1) for n in offered)):
        staying = whole - both - he - she
        if staying < 0 or not 1 <= 2 * both + he + she + lone_he + lone_she <= room:
            continue
        far = (away + both + lone_he + lone_she, wives - lone_she + he, husbands - lone_he + she, staying)
        aboard = (both, he + lone_he, she + lone_she)
        if all(is_calm(*party) for party in [aboard, far[:3], (staying, far[2], far[1])]):
            choices = [(whole, both), (whole - both, he), (whole - both - he, she)]
            yield far, prod(comb(*each) for each in [*choices, (husbands, lone_he), (wives, lone_she)])


def jealous_solutions(couples: int, room: int) -> int:
    """How many best solutions the jealous husbands have, counting couples and not naming them."""
    together: Bank = (couples, 0, 0, 0)
    ring = Counter({(together, False): 1})
    seen = set(ring)
    while ring and (together, True) not in ring:
        before, ring = ring, Counter()
        for (bank, across), ways in before.items():
            for far, loads in jealous_crossings(bank, room):
                if (far, not across) not in seen:
                    ring[far, not across] += ways * loads
        seen |= set(ring)
    return ring[together, True]
