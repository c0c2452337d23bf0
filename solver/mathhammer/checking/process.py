"""Asking a program one question, whatever it does in return."""

import json
import os
import shlex
import shutil
import signal
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from threading import Thread, current_thread, main_thread
from typing import IO, Any

from mathhammer.checking import limits
from mathhammer.checking.json_reading import json_values
from mathhammer.errors import InputError, quoted

_LAST_WORDS = 2_000  # bytes of standard error
_FLOOD = f"it printed more than {limits.FILE_BYTES:,} bytes"
_GRACE = 1.0  # seconds for a program that has closed its output to end
_ENDING_SIGNALS = [x for x in signal.Signals if x.name in ("SIGTERM", "SIGHUP", "SIGQUIT")]


class NoAnswer(Exception):
    """A simulator gave no answer that can be judged. `how` is one word or two, for a report."""

    def __init__(self, how: str, detail: str) -> None:
        super().__init__(how, detail)
        self.how, self.detail = how, detail


TIMED_OUT, CRASHED, RUBBISH = "timed out", "crashed", "bad reply"


class Program:
    """A command that is started afresh for each question, so that no fault outlasts its case."""

    def __init__(self, command: str | Sequence[object], timeout: float) -> None:
        try:
            words = _words(command) if isinstance(command, str) else list(map(str, command))
        except ValueError as error:
            raise InputError(str(error).lower(), place=("command",)) from None
        found = shutil.which(words[0]) if words and "\0" not in "".join(words) else None
        if found is None:
            raise InputError(
                f"no program {quoted(''.join(words[:1]))} is found", place=("command",)
            )
        self._words = [found, *words[1:]]
        self._timeout = timeout

    def __call__(self, request: dict[str, Any]) -> object:
        replies: SimpleQueue[object] = SimpleQueue()
        with _signals_put_off(lambda: replies.put(None)):
            return self._ask(request, replies)

    def _ask(self, request: dict[str, Any], replies: "SimpleQueue[object]") -> object:
        pipe = subprocess.PIPE
        try:
            process = subprocess.Popen(
                self._words, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise InputError(f"cannot be run: {error.strerror}", place=("command",)) from None
        complaints = [b""]
        try:
            _behind(_send, process.stdin, f"{json.dumps(request)}\n".encode())
            _behind(_listen, process.stdout, replies)
            _behind(_end_if_it_fails, process)
            overhearing = _behind(_overhear, process.stderr, complaints)
            reply = replies.get(timeout=self._timeout)
            if not isinstance(reply, NoAnswer):
                return reply
            with suppress(subprocess.TimeoutExpired):
                if reply.detail != _FLOOD and process.wait(_GRACE):
                    reply = NoAnswer(CRASHED, _ending(process.returncode))
        except Empty:
            reply = NoAnswer(TIMED_OUT, f"no reply in {self._timeout:g} seconds")
        finally:
            _end(process)
        overhearing.join(_GRACE)
        said = complaints[0].decode(errors="replace").strip()
        raise NoAnswer(reply.how, f"{reply.detail}\n{said}".strip())


@contextmanager
def _signals_put_off(stop_waiting: Callable[[], None]) -> Iterator[None]:
    """A signal that would end this process at once waits until the program has been ended.

    The program has a session of its own, which no such signal reaches. Only the main thread may
    catch signals, and one that the caller handles or ignores is left to the caller.
    """
    caught: list[int] = []

    def put_off(number: int, frame: object) -> None:
        caught.append(number)
        stop_waiting()

    catchable = _ENDING_SIGNALS if current_thread() is main_thread() else ()
    fatal = [number for number in catchable if signal.getsignal(number) is signal.SIG_DFL]
    try:
        for number in fatal:
            signal.signal(number, put_off)
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
        if caught:
            signal.raise_signal(caught[0])


def _words(command: str) -> list[str]:
    if os.name == "posix":
        return shlex.split(command)
    return [word.strip('"') for word in shlex.split(command, posix=False)]


def _behind(work: Callable[..., None], *arguments: object) -> Thread:
    thread = Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def _send(stream: IO[bytes], line: bytes) -> None:
    with suppress(OSError), stream:  # it may end without reading
        stream.write(line)


def _listen(stream: IO[bytes], replies: "SimpleQueue[object]") -> None:
    """The reply is the first JSON object that starts a line. Other lines are its own business."""
    room, last = limits.FILE_BYTES, ""
    held: list[str] = []
    with stream:
        while room > 0 and (read := stream.readline(room)):
            room -= len(read)
            line = read.decode("utf-8-sig", "replace").rstrip()
            last = line or last
            if line.startswith("{"):
                held = []
            if held or line.startswith("{"):
                held.append(line)
            if held and line[:1] in ("{", "}") and line.endswith("}"):
                with suppress(InputError):
                    return replies.put(json_values("\n".join(held))[0])
    if room <= 0:
        return replies.put(NoAnswer(RUBBISH, _FLOOD))
    printed = f"no JSON object; its last line was {quoted(last)}" if last else "nothing"
    return replies.put(NoAnswer(RUBBISH, f"it printed {printed}"))


def _overhear(stream: IO[bytes], complaints: list[bytes]) -> None:
    with stream:
        while chunk := os.read(stream.fileno(), 65_536):
            complaints[0] = (complaints[0] + chunk)[-_LAST_WORDS:]


def _ending(code: int) -> str:
    with suppress(ValueError):
        return f"it was ended by {signal.Signals(-code).name}"
    return f"it exited with {code}"


def _end_if_it_fails(process: "subprocess.Popen[bytes]") -> None:
    """Else a child that holds its output open would make a crash look like a hang."""
    if process.wait():
        _end(process)


def _end(process: "subprocess.Popen[bytes]") -> None:
    """Ends the program, and whatever it started."""
    with suppress(OSError):
        if hasattr(os, "killpg"):
            os.killpg(process.pid, signal.SIGKILL)
        else:
            process.kill()
    process.wait()
