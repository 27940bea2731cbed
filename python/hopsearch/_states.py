"""`search`, which runs the engine's algorithms on a state space that the caller defines in Python."""

import json
import sys
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from . import _native
from ._arguments import Size, Time, options_json
from ._records import SearchResult

State = TypeVar("State", bound=Hashable)


def search(
    start: State,
    successors: Callable[[State], Iterable[State]],
    goal: State | Callable[[State], object],
    *,
    algo: str = "auto",
    heuristic: Callable[[State], float] | None = None,
    admissible: bool = False,
    weight: float | None = None,
    width: int | None = None,
    predecessors: Callable[[State], Iterable[State]] | None = None,
    reversible: bool = False,
    max_memory: Size | None = None,
    timeout: Time | None = None,
    max_depth: int | None = None,
    max_expanded: int | None = None,
) -> SearchResult[State]:
    """Find a path from `start` through any hashable states, in which every move costs 1.

    `goal` is a goal test if it is callable, and otherwise a state. `algo` is bfs, bidir, astar, idastar,
    dfs, iddfs, greedy or beam. The default is astar if there is a `heuristic`, and bfs otherwise.

    A path found with a heuristic has the status "feasible" (not proved shortest), unless `admissible`
    promises that the heuristic never overestimates. bidir needs `predecessors`, or the promise that every
    move is `reversible`.
    """
    if not callable(successors) or not all(
        each is None or callable(each) for each in (heuristic, predecessors)
    ):
        raise ValueError("successors, predecessors and heuristic must be functions of a state")
    for state in (start, goal):
        try:
            hash(None if callable(state) else state)
        except TypeError as error:
            raise ValueError(f"a state must be hashable, such as a tuple: {error}") from error
    options = {
        "algo": algo,
        "admissible": admissible,
        "weight": weight,
        "width": width,
        "max_memory": max_memory,
        "timeout": timeout,
        "max_depth": max_depth,
        "max_expanded": max_expanded,
        "state_bytes": _bytes_of(start),
    }
    if reversible not in (True, False):
        raise ValueError("reversible must be true or false")
    if predecessors is None and reversible:
        predecessors = successors
    record, path = _native.search(start, goal, successors, predecessors, heuristic, options_json(options))
    return SearchResult(json.loads(record) | {"path": path})


def _bytes_of(state: object, depth: int = 3) -> int:
    """Estimate the bytes that a state like this one takes, for the memory limit."""
    parts = state if isinstance(state, tuple | frozenset) else getattr(state, "__dict__", {}).values()
    own = [part for part in parts if not _is_shared(part)] if depth else []
    return sys.getsizeof(state) + sum(_bytes_of(part, depth - 1) for part in own)


def _is_shared(part: object) -> bool:
    """Whether `part` takes no memory of its own. Python shares small numbers and single characters."""
    return (isinstance(part, int) and -5 <= part <= 256) or (isinstance(part, str) and len(part) <= 1)
