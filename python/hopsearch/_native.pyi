from collections.abc import Callable, Iterable
from typing import Any

__all__ = ["VERSION", "command", "is_board", "options", "report", "run", "search"]

VERSION: str

def command(words: list[str]) -> int: ...
def is_board(options: str, text: str) -> bool: ...
def options(task: str) -> list[tuple[str, str | None]]: ...
def report(options: str) -> str: ...
def run(task: str, options: str, heuristics: list[tuple[str, Callable[..., float], bool]]) -> str: ...
def search(
    start: Any,
    goal: Any,
    successors: Callable[[Any], Iterable[Any]],
    predecessors: Callable[[Any], Iterable[Any]] | None,
    heuristic: Callable[..., float] | None,
    options: str,
) -> tuple[str, list[Any] | None, list[tuple[str, Any, Any]]]: ...
