"""What the package does to the process that imports it."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they read Linux's limits and counters")


def output_of(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout


def test_the_limit_on_open_files_is_left_alone():
    script = """
import resource
resource.setrlimit(resource.RLIMIT_NOFILE, (200, 900))
import hopsearch as hs
hs.solve("sliding")
print(resource.getrlimit(resource.RLIMIT_NOFILE))
"""
    assert output_of(script) == "(200, 900)\n"
