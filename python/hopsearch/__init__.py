"""Shortest solutions to state-space puzzles, and what each search strategy costs.

>>> import hopsearch as hs
>>> hs.solve("sliding", [[4, 1, 2], [5, 0, 3]]).moves
['5', '4', '1', '2', '3']

Keyword arguments match the options of the `search` command, and results have its JSON fields as attributes.
Bad input raises ValueError. An unsolvable board, or a search that a limit stops, is an ordinary result.
"""

from ._boards import audit, census, check, compare, generate, solve
from ._native import VERSION as __version__
from ._records import Audit, Census, Counterexample, Dealt, Mark, SearchResult, Solution
from ._reports import Chart, Rows, report
from ._states import search

__all__ = [
    "Audit",
    "Census",
    "Chart",
    "Counterexample",
    "Dealt",
    "Mark",
    "Rows",
    "SearchResult",
    "Solution",
    "__version__",
    "audit",
    "census",
    "check",
    "compare",
    "generate",
    "report",
    "search",
    "solve",
]
