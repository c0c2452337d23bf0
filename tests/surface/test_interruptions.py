"""Other threads, Ctrl-C and a reader that goes away."""

import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from mathhammer import Scenario, solve
from shots import ROOT

EXAMPLES = sorted((ROOT / "examples").glob("*.yaml"))
COMMAND = [sys.executable, "-m", "mathhammer"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def test_threads_that_share_scenarios_get_what_one_thread_does():
    alone = [solve(path) for path in EXAMPLES]
    shared = [Scenario.from_file(path) for path in EXAMPLES]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(3) as threads:
            together = list(threads.map(solve, [each for each in shared for _ in range(3)]))
    finally:
        sys.setswitchinterval(interval)
    assert together == [result for result in alone for _ in range(3)]
    assert pickle.loads(pickle.dumps(together)) == together


def test_a_program_that_runs_the_module_gets_its_exit_code_and_keeps_its_own():
    host = """
import atexit, runpy, sys
atexit.register(print, "cleaned up")
try:
    runpy.run_module("mathhammer", run_name="__main__", alter_sys=True)
except SystemExit as stop:
    sys.exit(stop.code + 40)
"""
    done = subprocess.run([sys.executable, "-c", host, "nonsense"], capture_output=True, text=True)
    assert (done.stdout, done.returncode) == ("cleaned up\n", 2 + 40)


@pytest.mark.parametrize(("arguments", "unbuffered"), [("rules hybrid", ""), ("--version", "1")])
def test_a_closed_pipe_ends_quietly(arguments, unbuffered):
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    with subprocess.Popen([*COMMAND, *arguments.split()], env=environment, **PIPES) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="it needs a named pipe")
def test_ctrl_c_ends_quietly(tmp_path):
    os.mkfifo(scenario := tmp_path / "scenario.yaml")

    def heed_ctrl_c():  # which a test run in the background would have it ignore
        signal.signal(signal.SIGINT, signal.default_int_handler)

    started = subprocess.Popen([*COMMAND, "solve", scenario], **PIPES, preexec_fn=heed_ctrl_c)
    # Opening the pipe waits until the command is reading it.
    with started as process, scenario.open("w"):
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)
