"""Converts Python arguments, such as boards and limits, to the text and JSON that the engine reads."""

import inspect
import json
import math
import os
from collections.abc import Callable, Iterable, Mapping, Set
from copy import copy
from datetime import timedelta
from itertools import islice
from typing import Any, TypeAlias

from . import _native

PuzzleLike: TypeAlias = str | os.PathLike[str]
BoardLike: TypeAlias = str | Iterable[Any]
Heuristic: TypeAlias = str | Callable[..., float]
Size: TypeAlias = int | float | str
Time: TypeAlias = float | str | timedelta

# One more item than a sequence may have. Reading stops there, so that an endless iterator is refused.
_MOST_ITEMS = 1_000_001


def options_json(options: Mapping[str, object]) -> str:
    """Encode the options as JSON, leaving out those that are None. An infinite limit means no limit."""
    given = {name: value for name, value in options.items() if value is not None}
    for name, value in options.items():
        if isinstance(value, float) and not math.isfinite(value):
            if value != math.inf or not name.startswith(("max_", "timeout")):
                raise ValueError(f"{name} cannot be {value}")
            del given[name]
    return _ENCODER.encode(given)


def _plain(value: object) -> object:
    if isinstance(value, timedelta):
        return value.total_seconds()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if (items := items_of(value)) is not None:
        return items
    raise ValueError(f"an option cannot be {value!r:.60}")


_ENCODER = json.JSONEncoder(default=_plain, allow_nan=False)


def items_of(value: object) -> list[Any] | None:
    """The items of a sequence or an array, or None for anything else."""
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, str | bytes | Mapping | Set) or not isinstance(value, Iterable):
        return None
    items = list(islice(value, _MOST_ITEMS))
    if len(items) == _MOST_ITEMS:
        raise ValueError("a sequence may have at most a million items")
    return items


class Puzzle:
    """A puzzle, by its name or the path of its file."""

    def __init__(self, puzzle: PuzzleLike) -> None:
        if not isinstance(puzzle, str | os.PathLike):
            raise ValueError(f'the puzzle comes first, such as "sliding" or a .toml file, not {puzzle!r:.60}')
        self.name = os.fspath(puzzle)

    def run(self, task: str, own: Mapping[str, Callable[..., float]], **options: object) -> Any:
        """Run a task and return its parsed JSON result. `own` holds the custom heuristics, by name."""
        options["puzzle"] = self.name
        heuristics = [(name, function, takes_target(function)) for name, function in own.items()]
        return json.loads(_native.run(task, options_json(options), heuristics))

    def text(self, board: object) -> str | None:
        """Convert a board (a string, a flat or nested sequence, or an array) to text such as "1 2/3 0"."""
        if board is None or isinstance(board, str):
            return board
        items = items_of(board)
        if items is None:
            raise ValueError(f"a board is a string, a sequence or an array, not {board!r:.60}")
        rows = [row for item in items if not isinstance(item, int) and (row := items_of(item)) is not None]
        if 0 < len(rows) < len(items):
            raise ValueError("a board is either tiles or rows of tiles, and this has both")
        if len(rows) == 1 and self.name == "sliding":
            # The engine would fold a single row into a square, so give it the size.
            self.name = f"sliding:1x{len(rows[0])}"
        return "/".join(map(self.words, rows or [items]))

    def words(self, labels: list[Any]) -> str:
        """Join tiles or moves into one string, with spaces between them."""
        return " ".join(map(self._word, labels))

    def _word(self, label: object) -> str:
        if hasattr(label, "tolist"):
            label = label.tolist()
        if isinstance(label, float) and label.is_integer():
            label = int(label)
        # Only a puzzle file may have negative labels. In other puzzles a hyphen separates tiles.
        if isinstance(label, str) or (
            type(label) is int and (label >= 0 or self.name.lower().endswith(".toml"))
        ):
            return str(label)
        raise ValueError(f"a tile is a whole number from 0 or a string, not {label!r:.60}")

    def many_boards(self, items: list[Any]) -> bool:
        """Whether `items` is a list of boards, rather than the tiles or rows of one board."""
        if len(items) > 1 and self._is_board(items):
            return False
        return not items or any(map(self._is_board, items))

    def start_and_goal(self, query: object) -> tuple[object, object]:
        """Split one of many queries. A board has no goal of its own."""
        return query, None

    def _is_board(self, board: object) -> bool:
        try:
            text = copy(self).text(board) or ""
        except ValueError:
            return False
        return _native.is_board(options_json({"puzzle": self.name}), text)


def takes_target(heuristic: Callable[..., float]) -> bool:
    """Whether `heuristic` needs two arguments: a state and a target."""
    try:
        parameters = inspect.signature(heuristic).parameters.values()
    except (TypeError, ValueError):
        return False
    positional = (each for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD)
    return sum(each.default is each.empty for each in positional) == 2


def split_heuristics(heuristics: object) -> tuple[list[object], dict[str, Callable[..., float]]]:
    """Split `heuristics` into a list of built-in names, and a dict of functions under unique names."""
    if isinstance(heuristics, Mapping):
        named = [(str(name), heuristic) for name, heuristic in heuristics.items()]
    else:
        listed = heuristics.split(",") if isinstance(heuristics, str) else items_of(heuristics)
        listed = [heuristics] if listed is None else listed
        named = [(getattr(each, "__name__", type(each).__name__), each) for each in listed]
    own: dict[str, Callable[..., float]] = {}
    for name, heuristic in named:
        if callable(heuristic):
            own[f"{name} {len(own) + 1}" if name in own else name] = heuristic
    return [each for _, each in named if each is not None and not callable(each)], own
