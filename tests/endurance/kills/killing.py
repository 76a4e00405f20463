"""Forks a writer, and sends it SIGKILL while it writes."""

import asyncio
import json
import os
import random
import signal
import sys
import time
import traceback

from trekkin.store.database import Database

_BEGUN, _COMMITTED = "begun", "committed"
_MOST_WRITES = 6
_WRITE_S = 0.004


def kill_during_a_write(write):
    """Returns all that `write` passed to its argument, as being safely on disk.

    With that comes whether the kill fell inside a transaction of the database.
    """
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
    told = [json.loads(line) for line in said if line.strip() not in ("", _BEGUN, _COMMITTED)]
    return told, said.count(f"{_BEGUN}\n") > said.count(f"{_COMMITTED}\n")


def _be_the_writer(write, pipe):
    def tell(line):
        os.write(pipe, f"{line}\n".encode())

    def run_and_tell(database, job, run=Database.run):
        tell(f"{_BEGUN}\n")
        result = run(database, job)
        tell(_COMMITTED)
        return result

    try:
        # An empty line marks the start of each write: to the database, or under a folder's lock.
        Database.run = run_and_tell
        sys.addaudithook(lambda event, _: event == "fcntl.flock" and tell(""))
        asyncio.run(write(lambda what: tell(json.dumps(what))))
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)
