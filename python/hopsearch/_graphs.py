"""Converts graphs, their nodes and their tables from Python objects to the text that the engine reads."""

import csv
import io
import os
import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from ._arguments import Puzzle, items_of

Edges: TypeAlias = Iterable[Sequence[Any]] | Mapping[Any, Any]
NodeTable: TypeAlias = str | os.PathLike[str] | Mapping[Any, Any]

_GRAPH_NAME = re.compile(r"(graph|map):.*|.*\.(gr|el|wel|map|lay)(\.gz)?", re.IGNORECASE | re.DOTALL)
_MAP_NAME = re.compile(r"map:.*|(?!graph:).*\.(map|lay)(\.gz)?", re.IGNORECASE | re.DOTALL)
_HEADERS = {"estimates": ["node", "estimate"], "coordinates": ["node", "x", "y"]}


def puzzle_of(puzzle: Any) -> Puzzle:
    """A graph, if `puzzle` is edges or names a graph or a map, and otherwise a puzzle with boards."""
    if isinstance(puzzle, str | os.PathLike):
        return Graph(puzzle) if _GRAPH_NAME.fullmatch(os.fspath(puzzle)) else Puzzle(puzzle)
    return Graph(puzzle) if isinstance(puzzle, Iterable) and not isinstance(puzzle, bytes) else Puzzle(puzzle)


class Graph(Puzzle):
    """A graph or a map, by the name of its file or by its edges. A node is known by its `str`."""

    def __init__(self, graph: Any) -> None:
        self.texts: list[str] = []
        self.nodes: set[str] = set()
        # A NetworkX graph knows its own direction, and may have nodes without edges.
        self.is_directed = hasattr(graph, "is_directed") and graph.is_directed()
        if hasattr(graph, "is_directed"):
            graph = [*((node, node) for node in graph), *graph.edges(data=True)]
        if not isinstance(graph, str | os.PathLike):
            edges = list(_edges_of(graph))
            self.nodes = {name for edge in edges for name in edge[:2]}
            self.texts = ["<edges>", _table(["from node", "to node", "cost"], edges)]
            graph = "graph:<edges>"
        super().__init__(graph)
        self.is_map = bool(_MAP_NAME.fullmatch(self.name))

    def run(self, task: str, own: Mapping[str, Callable[..., float]], **options: object) -> Any:
        """Like `Puzzle.run`. A mapping may stand for the file of estimates or of coordinates."""
        texts = list(self.texts)
        if self.is_directed:
            options["directed"] = True
        for name, header in _HEADERS.items():
            if isinstance(table := options.get(name), Mapping):
                rows = ([self.text(node), *(items_of(value) or [value])] for node, value in table.items())
                options[name] = f"<{name}>"
                texts += [f"<{name}>", _table(header, rows)]
        return super().run(task, own, texts=texts, **options)

    def text(self, board: object) -> str | None:
        """Convert a node, or the x and y of a map's cell, to text."""
        if self.is_map and (cell := items_of(board)) is not None:
            return ",".join(map(str, cell))
        return None if board is None else str(board)

    def words(self, labels: list[Any]) -> str:
        """Join the nodes or the directions of a route."""
        return ", ".join(self.text(label) or "" for label in labels)

    def many_boards(self, items: list[Any]) -> bool:
        """Whether `items` is a list of queries, rather than the parts of one node."""
        return not self._is_node(items)

    def start_and_goal(self, query: object) -> tuple[object, object]:
        """Split a query, which is a start or a pair of a start and its goal."""
        items = items_of(query)
        if items is None or self._is_node(items):
            return query, None
        if len(items) != 2:
            raise ValueError(f"a query is a start, or a start and a goal, not {query!r:.60}")
        return items[0], items[1]

    def _is_node(self, items: list[Any]) -> bool:
        is_cell = self.is_map and len(items) == 2 and all(isinstance(item, int) for item in items)
        return is_cell or str(tuple(items)) in self.nodes


def _edges_of(graph: Edges) -> Iterator[tuple[str, str, object]]:
    """Each edge of a list of tuples, or of a dict that gives each node its neighbours."""
    edges: Iterable[Any] = graph
    if isinstance(graph, Mapping):
        edges = (edge for node, neighbours in graph.items() for edge in _edges_from(node, neighbours))
    for edge in edges:
        if isinstance(edge, str) or not isinstance(edge, Sequence) or len(edge) not in (2, 3):
            raise ValueError(
                f'the puzzle comes first, such as "sliding" or edges like ("a", "b", 2), not {edge!r:.60}'
            )
        cost = edge[2] if len(edge) == 3 else 1
        # NetworkX keeps an edge's cost among its attributes.
        yield str(edge[0]), str(edge[1]), cost.get("weight", 1) if isinstance(cost, Mapping) else cost


def _edges_from(node: Hashable, neighbours: Iterable[Any]) -> Iterator[tuple[Any, ...]]:
    # An edge from the node to itself is dropped, but it makes a node without neighbours known.
    yield node, node
    if isinstance(neighbours, Mapping):
        yield from ((node, other, cost) for other, cost in neighbours.items())
    elif isinstance(neighbours, Iterable) and not any(
        isinstance(other, tuple | list) for other in neighbours
    ):
        yield from ((node, other) for other in neighbours)
    else:
        raise ValueError(f"give the neighbours of {node!r:.60} as a dict of costs, or as a list of names")


def _table(header: list[str], rows: Iterable[Iterable[object]]) -> str:
    """The rows as a table. Every cell is in quotes, so that no name can be taken for a comment."""
    text = io.StringIO()
    csv.writer(text, delimiter="\t", quoting=csv.QUOTE_ALL).writerows([header, *rows])
    return text.getvalue()
