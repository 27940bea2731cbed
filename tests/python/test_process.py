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


@pytest.mark.parametrize("algo", ["parallel", "parallel-bidir"])
def test_many_threads_keep_to_the_memory_limit(algo):
    script = f"""
import hopsearch as hs
def peak():
    return 1024 * int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
hs.solve("grasshopper", algo="{algo}", threads=16)
before = peak()
assert hs.solve("grasshopper:13", algo="{algo}", threads=16, max_memory="60M").status == "stopped"
print(peak() - before)
"""
    assert 30e6 < int(output_of(script)) < 69e6
