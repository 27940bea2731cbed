"""The classes of results. Their attributes are the fields of the command's JSON output."""

import math
from typing import Any, ClassVar, Generic, TypeVar

from . import _html

State = TypeVar("State")


class Record:
    """The base class of results.

    A field that does not apply is None as an attribute, and is left out of `to_dict`, as it is of JSON.
    """

    _shown: ClassVar[tuple[str, ...]] = ()

    def __init__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields)

    def to_dict(self) -> dict[str, Any]:
        """The fields, as the command's `--json` gives them."""
        fields = vars(self).items()
        return {name: value.to_dict() if isinstance(value, Record) else value for name, value in fields}

    def __repr__(self) -> str:
        values = ((name, getattr(self, name)) for name in self._shown)
        shown = ", ".join(f"{name}={value!r:.200}" for name, value in values if value is not None)
        return f"{type(self).__name__}({shown})"


class Cost(Record):
    """How a search ended, and what it cost."""

    status: str
    """`solved` (proved cheapest), `feasible`, `unsolvable` or `stopped`."""
    algo: str
    length: int | None = None
    cost: float | None = None
    """The total cost of the path. With unit costs it equals `length`."""
    meeting: int | None = None
    """The index in `path` of the state at which a search from both ends met."""
    trace: list[dict[str, Any]] | None = None
    reason: str | None = None
    lower_bound: float | None = None
    expanded: int
    generated: int
    stored: int
    peak_frontier: int
    deepest: int
    peak_bytes: int
    seconds: float
    levels: list[dict[str, Any]]


class Solution(Cost):
    """What `solve` found."""

    puzzle: str
    nodes: int | None = None
    edges: int | None = None
    directed: bool | None = None
    start: str
    goal: str
    scramble_notation: str | None = None
    heuristic: str | None = None
    weight: float | None = None
    width: int | None = None
    pruning: str | None = None
    threads: int
    proof: str | None = None
    estimate: float | None = None
    setup_seconds: float
    path: list[str] | None = None
    moves: list[str] | None = None
    unambiguous_moves: list[str] | None = None
    solutions: int | None = None
    listed: list[list[str]] | None = None
    _shown = ("status", "length", "cost", "reason", "algo", "heuristic", "expanded", "moves")

    def _repr_html_(self) -> str:
        outcome = self.reason or f"length {self.length}"
        method = "+".join(filter(None, [self.algo, self.heuristic]))
        heading = _html.text(f"{self.status}: {outcome}; {method} expanded {self.expanded:,}")
        if self.nodes is not None:
            return f"<p>{heading}</p><p>{_html.text(' → '.join(self.path or [self.start]))}</p>"
        captions = ["start", *(f"{step}: {move}" for step, move in enumerate(self.moves or [], 1))]
        blank = "0" if self.puzzle.partition(":")[0] in ("sliding", "grasshopper") else None
        return f"<p>{heading}</p>{_html.boards(self.path or [self.start], captions, blank)}"


class SearchResult(Cost, Generic[State]):
    """What `search` found. `path` holds the caller's own states, from the start to a goal."""

    path: list[State] | None = None
    moves: list[Any] | None = None
    """The names of the moves, if `actions` gave them."""
    _shown = ("status", "length", "cost", "reason", "algo", "expanded")


class Census(Record):
    """What `census` counted."""

    status: str
    """`complete` or `stopped`."""
    puzzle: str
    start: str
    counts: list[int]
    total: int
    radius: int | None
    farthest: list[str]
    reason: str | None = None
    seconds: float
    peak_bytes: int
    _shown = ("status", "total", "radius", "reason")


class Mark(Record):
    """The grade that `check` gave an answer."""

    name: str
    verdict: str
    """`optimal`, `valid`, `incomplete`, `illegal` or `invalid`."""
    length: int | None
    optimal_length: int | None
    cost: float | None
    optimal_cost: float | None
    reason: str
    start: str | None
    goal: str | None
    notation: str | None
    _shown = ("verdict", "length", "optimal_length", "reason")


class Counterexample(Record):
    """A board whose `estimate` is more than its `distance`, or than a move's cost + `neighbour_estimate`."""

    board: str
    estimate: float
    distance: float
    neighbour: str | None
    neighbour_estimate: float | None
    _shown = ("board", "estimate", "distance", "neighbour", "neighbour_estimate")


class Audit(Record):
    """What `audit` found on the `boards` nearest the goal. If `complete` is true, it saw every board."""

    status: str
    puzzle: str
    goal: str
    heuristic: str | None
    complete: bool
    boards: int
    depth: int
    admissible: bool | None
    """None if no counterexample was found, but a limit left some boards unchecked."""
    consistent: bool | None
    counterexample: Counterexample | None
    """The nearest overestimate, or if there is none, the nearest `inconsistency`."""
    inconsistency: Counterexample | None
    overestimates: int
    mean_estimate: float | None
    mean_distance: float | None
    mean_ratio: float | None
    """The mean ratio of the estimate to the true distance. Goals are left out of all the means."""
    reason: str | None
    _shown = (
        "status",
        "puzzle",
        "admissible",
        "consistent",
        "boards",
        "mean_ratio",
        "counterexample",
        "reason",
    )

    def __init__(self, fields: dict[str, Any]) -> None:
        found = {name: fields[name] for name in ("counterexample", "inconsistency") if fields[name]}
        # JSON cannot hold infinity, so an infinite estimate arrives as null.
        for each in found.values():
            each["estimate"] = math.inf if each["estimate"] is None else each["estimate"]
        if fields["mean_distance"] is not None and fields["mean_estimate"] is None:
            fields |= {"mean_estimate": math.inf, "mean_ratio": math.inf}
        super().__init__(fields | {name: Counterexample(each) for name, each in found.items()})


class Dealt(str):
    """A board from `generate`. It is a string that also has that command's JSON fields as attributes."""

    puzzle: str
    start: str
    goal: str
    length: int | None = None
    seed: int

    def to_dict(self) -> dict[str, Any]:
        """The fields, as the command's `--json` gives them."""
        return dict(vars(self))
