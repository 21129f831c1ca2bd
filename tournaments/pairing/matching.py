"""The cheapest ways to pair off a field, given a price for each meeting that is allowed."""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush

from tournaments.pairing.history import Meeting

Prices = Mapping[Meeting, int]


def cheapest_round(prices: Prices) -> list[Meeting]:
    """Finds as many meetings as can be played at once, at the least total price."""
    # Imported here so that the site starts without loading it, and NumPy with it.
    import rustworkx

    graph = rustworkx.PyGraph()
    places = sorted({place for both in prices for place in both})
    nodes = dict(zip(places, graph.add_nodes_from(places), strict=True))
    ceiling = max(prices.values(), default=0) + 1
    graph.add_edges_from([(nodes[one], nodes[other], ceiling - price) for (one, other), price in prices.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((places[min(both)], places[max(both)]) for both in matched)


def rounds_by_price(prices: Prices, places: int) -> Iterator[list[Meeting]]:
    """Every round that pairs all the places, the cheapest first (Lawler's method)."""
    queue: list[tuple[int, list[Meeting], int, frozenset[Meeting]]] = []

    def offer(kept: list[Meeting], barred: frozenset[Meeting]) -> None:
        taken = {place for both in kept for place in both}
        rest = {both: price for both, price in prices.items() if both not in barred and taken.isdisjoint(both)}
        meetings = kept + cheapest_round(rest)
        if 2 * len(meetings) == places:
            heappush(queue, (sum(prices[both] for both in meetings), meetings, len(kept), barred))

    offer([], frozenset())
    while queue:
        _price, meetings, kept, barred = heappop(queue)
        yield sorted(meetings)
        for index in range(kept, len(meetings) - 1):
            offer(meetings[:index], barred | {meetings[index]})
