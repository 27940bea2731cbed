"""Renders results as HTML for notebooks. All text is escaped."""

from collections.abc import Iterable, Sequence
from html import escape

_MOST_BOARDS = 200
_CELL = "border:1px solid #8888;min-width:1.6em;padding:2px;text-align:center"


def text(value: object) -> str:
    """Escape `value` for HTML. Dollar signs are wrapped, or a notebook would read them as mathematics."""
    return escape(str(value)).replace("$", "<span>$</span>")


def paragraph(sentence: str) -> str:
    """Render `sentence`, unless it is empty."""
    return sentence and f"<p>{text(sentence)}</p>"


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Render `rows` as an HTML table under `headings`."""
    head = "".join(f"<th>{text(heading)}</th>" for heading in headings)
    body = "".join("<tr>" + "".join(f"<td>{text(cell)}</td>" for cell in row) + "</tr>" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def boards(path: Sequence[str], captions: Sequence[str], blank: str | None) -> str:
    """Render the boards of `path` side by side, each under its caption."""
    shown = list(zip(path[:_MOST_BOARDS], captions, strict=False))
    figures = "".join(f"<div>{text(caption)}{_board(board, blank)}</div>" for board, caption in shown)
    rest = f"<p>and {len(path) - len(shown):,} more</p>" if len(path) > len(shown) else ""
    return f'<div style="display:flex;flex-wrap:wrap;gap:12px">{figures}</div>{rest}'


def _board(board: str, blank: str | None) -> str:
    def cell(label: str) -> str:
        return f'<td style="{_CELL}">{"" if label == blank else text(label)}</td>'

    rows = "".join(f"<tr>{''.join(map(cell, row.split()))}</tr>" for row in board.split("/"))
    return f'<table style="border-collapse:collapse;margin:0">{rows}</table>'
