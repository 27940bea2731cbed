"""The entry point of the `search` command when it is installed as a Python package."""

import signal
import sys

from . import _native


def main() -> int:
    """Run the command line, and return its exit code."""
    # The command handles Ctrl-C itself, so Python must not raise KeyboardInterrupt as well.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(["search", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
