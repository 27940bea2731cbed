"""The keywords of each task are the options that the library declares."""

import inspect

import pytest

import hopsearch as hs
from hopsearch import _native

# What only Python can be given, and the options that it has no use for or takes under another name.
EXTRA = {
    "solve": {"admissible", "consistent", "trace"},
    "compare": {"admissible", "consistent", "boards"},
    "report": {"sources"},
}
ABSENT = {"compare": {"start"}, "generate": {"notation"}}


@pytest.mark.parametrize("task", ["solve", "compare", "census", "generate", "check", "audit", "report"])
def test_keywords_and_defaults_are_the_declared_ones(task):
    declared = dict(_native.options(task))
    keywords = inspect.signature(getattr(hs, task)).parameters
    assert set(keywords) - EXTRA.get(task, set()) == set(declared) - ABSENT.get(task, set())
    for name, keyword in keywords.items():
        if keyword.default not in (None, False, inspect.Parameter.empty):
            assert str(keyword.default) == declared[name], name
