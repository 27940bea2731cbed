"""`search`, which runs the engine's algorithms on a state space that the caller defines in Python."""

import json
import sys
from collections.abc import Callable, Hashable, Iterable
from itertools import filterfalse, pairwise
from typing import Any, TypeVar

from . import _native
from ._arguments import Size, Time, options_json, takes_target
from ._moves import Actions, cheapest_action, moves_of_actions, moves_of_successors
from ._records import SearchResult

State = TypeVar("State", bound=Hashable)

# None cannot stand for a missing goal, since it may be a state.
_NO_GOAL: Any = object()
# The arguments of `search` that the engine reads under their own names.
_OPTIONS = {"algo", "admissible", "consistent", "weight", "width", "goal_test", "ties", "tree", "trace"}
_OPTIONS |= {"max_memory", "timeout", "max_depth", "max_expanded"}


def search(
    start: State,
    successors: Callable[[State], Iterable[State]] | None = None,
    goal: State | Callable[[State], object] = _NO_GOAL,
    *,
    cost: Callable[[State, State], float] | None = None,
    actions: Actions[State] | None = None,
    algo: str = "auto",
    heuristic: Callable[..., float] | None = None,
    admissible: bool = False,
    consistent: bool = False,
    weight: float | None = None,
    width: int | None = None,
    goal_test: str | None = None,
    ties: str | None = None,
    tree: bool = False,
    trace: bool = False,
    predecessors: Callable[[State], Iterable[State]] | None = None,
    reversible: bool = False,
    max_memory: Size | None = None,
    timeout: Time | None = None,
    max_depth: int | None = None,
    max_expanded: int | None = None,
) -> SearchResult[State]:
    """Find a path from `start` through any hashable states.

    `successors` lists the states that are one move away. Each move costs 1, or `cost(state, after)`. In
    place of both, `actions` may list a name, the next state and a cost for each move; the result then has
    the names as its `moves`. `goal` is a goal test if it is callable, and otherwise a state.

    `algo` is bfs, bidir, ucs, bidir-ucs, astar, idastar, mm, nbs, baestar, dfs, iddfs, greedy or beam. The
    default is astar if there is a `heuristic`. Otherwise it is ucs if moves have costs, and bfs if not. A
    search from both ends needs `predecessors`, or the promise that every move is `reversible`. Its
    heuristic must be a function of a state and a target.

    A path found with a heuristic has the status "feasible" (not proved cheapest), unless `admissible`
    promises that the heuristic never overestimates. baestar needs the promise that it is `consistent`.
    With `trace`, the result lists each expansion.
    """
    options = {name: value for name, value in locals().items() if name in _OPTIONS}
    _check_arguments(start, goal, reversible, [successors, cost, actions, heuristic, predecessors])
    if actions is not None and successors is None and cost is None:
        forward, backward = moves_of_actions(actions, predecessors, reversible)
    elif actions is None and successors is not None:
        forward, backward = moves_of_successors(successors, cost, predecessors, reversible)
    else:
        raise ValueError("give either successors, with or without a cost, or else actions")
    options |= {"state_bytes": _bytes_of(start), "has_costs": cost is not None or actions is not None}
    if heuristic is not None and takes_target(heuristic):
        if callable(goal):
            raise ValueError("a heuristic that takes a target needs a goal that is a state")
        options["takes_target"] = backward is not None
        heuristic = heuristic if backward is not None else _toward(heuristic, goal)

    record, path, steps = _native.search(start, goal, forward, backward, heuristic, options_json(options))
    fields = json.loads(record) | {"path": path}
    if actions is not None and path is not None:
        fields["moves"] = [cheapest_action(actions, *move)[0] for move in pairwise(path)]
    if trace:
        fields["trace"] = [
            json.loads(step) | {"state": state, "board": state, "parent": parent}
            for step, state, parent in steps
        ]
    return SearchResult(fields)


def _toward(heuristic: Callable[..., float], goal: object) -> Callable[[Any], float]:
    return lambda state: heuristic(state, goal)


def _check_arguments(start: object, goal: object, reversible: object, functions: list[object]) -> None:
    if not all(map(callable, (each for each in functions if each is not None))):
        raise ValueError("successors, cost, actions, predecessors and heuristic must be functions of a state")
    if goal is _NO_GOAL:
        raise ValueError("give a goal: a state, or a function that tests a state")
    if reversible not in (True, False):
        raise ValueError("reversible must be true or false")
    for state in filterfalse(callable, (start, goal)):
        try:
            hash(state)
        except TypeError as error:
            raise ValueError(f"a state must be hashable, such as a tuple: {error}") from error


def _bytes_of(state: object, depth: int = 3) -> int:
    """Estimate the bytes that a state like this one takes, for the memory limit."""
    parts = state if isinstance(state, tuple | frozenset) else getattr(state, "__dict__", {}).values()
    own = [part for part in parts if not _is_shared(part)] if depth else []
    return sys.getsizeof(state) + sum(_bytes_of(part, depth - 1) for part in own)


def _is_shared(part: object) -> bool:
    """Whether `part` takes no memory of its own. Python shares small numbers and single characters."""
    return (isinstance(part, int) and -5 <= part <= 256) or (isinstance(part, str) and len(part) <= 1)
