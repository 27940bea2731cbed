import doctest
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import hopsearch as hs

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_examples_print_what_is_shown(page):
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text(), re.S))
    test = doctest.DocTestParser().get_doctest(examples, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert attempted and not failed


def test_the_packages_own_example():
    assert tuple(doctest.testmod(hs)) == (0, 2)


def test_the_notebook_draws_its_plot():
    notebook = NotebookClient(nbformat.read(ROOT / "examples/heuristics.ipynb", 4), timeout=600).execute()
    kinds = {
        kind
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        for kind in output.get("data", {})
    }
    assert {"image/png", "text/html"} <= kinds
