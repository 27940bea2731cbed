"""The rows of a comparison with their tables and charts, and `report`, which makes them from saved runs."""

import csv
import io
import json
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from . import _html, _native
from ._arguments import options_json

File: TypeAlias = str | os.PathLike[str]
Runs: TypeAlias = Iterable[Mapping[str, Any]]


class Chart(str):
    """The text of an SVG picture, which a notebook draws."""

    def _repr_svg_(self) -> str:
        return str(self)


class Rows(list[dict[str, Any]]):
    """What `compare` or `report` found: a list of dicts, which a notebook shows as the command's tables."""

    chart: Chart
    """What the command's `--svg` draws. `latex` and `markdown` are the text of the summary."""
    latex: str
    markdown: str
    _tables: tuple[tuple[str, list[str], list[list[str]]], ...] = ()
    _notes: tuple[str, ...] = ()

    def _repr_html_(self) -> str | None:
        tables = (_html.paragraph(title) + _html.table(head, cells) for title, head, cells in self._tables)
        return "".join([*tables, *map(_html.paragraph, self._notes)]) or None


def rows_of(result: dict[str, Any]) -> Rows:
    """Wrap the engine's result, and pass its warnings on."""
    for warning in result["warnings"]:
        warnings.warn(warning, stacklevel=3)
    rows = Rows(result["rows"])
    rows.chart, rows.latex, rows.markdown = Chart(result["chart"]), result["latex"], result["markdown"]
    rows._tables, rows._notes = tuple(result["tables"]), tuple(result["notes"])
    return rows


def report(
    *sources: File | Iterable[File] | Runs,
    algo: str | Iterable[str] | None = None,
    heuristic: str | Iterable[str] | None = None,
    summary: bool = False,
    by_length: bool = False,
    scatter: str | tuple[str, str] | None = None,
    encoding: str | None = None,
) -> Rows:
    """Summarise saved runs, with a dict for each method or, with `by_length`, each method and length.

    A source is a CSV file, a list of files, or runs as dicts or a data frame, such as `compare` returns.
    Another program's runs need only `algo`, `start` and `status`.
    """
    options: dict[str, Any] = {"algo": algo, "heuristic": heuristic, "encoding": encoding}
    options |= {"summary": summary, "by_length": by_length, "scatter": pair_text(scatter)}
    files: list[str] = []
    texts: list[str] = []
    for number, source in enumerate(sources, 1):
        items = _items(source)
        if all(isinstance(item, str | os.PathLike) for item in items):
            files += map(os.fspath, items)
        else:
            files.append(f"source {number}")
            texts += [files[-1], _as_csv(items)]
    return rows_of(json.loads(_native.report(options_json(options | {"files": files, "texts": texts}))))


def pair_text(pair: str | Iterable[str] | None) -> str | None:
    """Two methods as the engine reads them."""
    return pair if pair is None or isinstance(pair, str) else ",".join(pair)


def _items(source: object) -> list[Any]:
    if hasattr(source, "columns") and hasattr(source, "to_dict"):
        return list(source.to_dict("records"))
    if isinstance(source, Iterable) and not isinstance(source, str | bytes | Mapping):
        return list(source)
    return [source]


def _as_csv(runs: list[Any]) -> str:
    """Write the fields that hold one value. Paths and levels are not needed."""
    if not all(isinstance(run, Mapping) for run in runs):
        raise ValueError("a source is a file, a list of files, or a list of dicts")
    columns = {name: None for run in runs for name, value in run.items() if not isinstance(value, list)}
    text = io.StringIO()
    writer = csv.DictWriter(text, list(columns), extrasaction="ignore")
    writer.writeheader()
    writer.writerows(runs)
    return text.getvalue()
