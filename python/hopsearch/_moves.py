"""Turns the ways in which a caller can describe moves into the two functions that the engine calls.

One lists a state's successors, and the other its predecessors. If moves have costs, each lists pairs of a
state and a cost.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias, TypeVar

State = TypeVar("State")
Neighbours: TypeAlias = Callable[[Any], Iterable[Any]]
Actions: TypeAlias = Callable[[State], Iterable[tuple[Any, State, float]]]


def moves_of_successors(
    successors: Neighbours,
    cost: Callable[[Any, Any], float] | None,
    predecessors: Neighbours | None,
    reversible: bool,
) -> tuple[Neighbours, Neighbours | None]:
    """The two functions, for moves that are given by `successors` and perhaps a `cost`."""
    if predecessors is None and reversible:
        predecessors = successors
    if cost is None:
        return successors, predecessors

    def forward(state: Any) -> Iterator[tuple[Any, float]]:
        return ((after, cost(state, after)) for after in successors(state))

    return forward, _backward(predecessors, cost)


def moves_of_actions(
    actions: Actions[Any], predecessors: Neighbours | None, reversible: bool
) -> tuple[Neighbours, Neighbours | None]:
    """The two functions, for moves that are given by `actions`."""

    def forward(state: Any) -> Iterator[tuple[Any, float]]:
        return ((after, cost) for _, after, cost in _listed(actions, state))

    def successors(state: Any) -> Iterator[Any]:
        return (after for after, _ in forward(state))

    if predecessors is None and reversible:
        predecessors = successors
    return forward, _backward(predecessors, lambda state, after: cheapest_action(actions, state, after)[1])


def cheapest_action(actions: Actions[Any], state: Any, after: Any) -> tuple[Any, float]:
    """The name and the cost of the cheapest action that leads from `state` to `after`."""
    leading = [(name, cost) for name, end, cost in _listed(actions, state) if end is after or end == after]
    if not leading:
        raise ValueError(f"no action leads from {state!r:.60} to {after!r:.60}, though one was promised")
    return min(leading, key=lambda action: action[1])


def _listed(actions: Actions[Any], state: Any) -> Iterator[tuple[Any, Any, float]]:
    for action in actions(state):
        if not isinstance(action, tuple | list) or len(action) != 3:
            raise ValueError(f"an action is a name, the next state and a cost, not {action!r:.60}")
        yield action


def _backward(predecessors: Neighbours | None, cost: Callable[[Any, Any], float]) -> Neighbours | None:
    if predecessors is None:
        return None
    return lambda state: ((before, cost(before, state)) for before in predecessors(state))
