"""The `search` command."""

import sys

from . import _native


def main() -> int:
    """Run the command line, and return its exit code."""
    return _native.command(["search", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
