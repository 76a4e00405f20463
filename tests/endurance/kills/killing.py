"""Forks a writer, and sends it SIGKILL while it writes."""

import asyncio
import json
import os
import random
import signal
import sys
import time
import traceback

_WRITE_BEGINS = ("fcntl.flock", "sqlite3.connect")
"""Python's audit events. Every write takes the folder's lock or opens the database."""
_MOST_WRITES = 6
_WRITE_S = 0.004


def kill_during_a_write(write):
    """Returns all that `write` passed to its argument, as being safely on disk."""
    hearing, telling = os.pipe()
    if not (pid := os.fork()):
        _be_the_writer(write, telling)
    os.close(telling)
    with os.fdopen(hearing) as pipe:
        said, writes = [], random.randint(1, _MOST_WRITES)
        while said.count("\n") < writes and (line := pipe.readline()):
            said.append(line)
        time.sleep(_WRITE_S * random.random() ** 2)
        os.kill(pid, signal.SIGKILL)
        said += pipe
    assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == -signal.SIGKILL, "the writer failed"
    return [json.loads(line) for line in said if line != "\n"]


def _be_the_writer(write, pipe):
    def tell(line):
        os.write(pipe, f"{line}\n".encode())

    try:
        sys.addaudithook(lambda event, _: event in _WRITE_BEGINS and tell(""))
        asyncio.run(write(lambda what: tell(json.dumps(what))))
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)
