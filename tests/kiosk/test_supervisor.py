"""The supervisor, with real children. The display's and the effects' own tests cover the rest."""

import asyncio
import os

import psutil
import pytest
import uvloop

from trekkin.child_link import ChildLink
from trekkin.host.supervisor import Supervisor

CHILD = """
import os, signal, socket, sys
import msgspec

server, body = socket.socket(fileno=int(sys.argv[1])), msgspec.msgpack.encode(os.getpid())
server.sendall(len(body).to_bytes(4) + body)
{then}
"""


def supervise(tmp_path, monkeypatch, then, starts, silent_for_s=600, **options):
    """Runs it until that many children have spoken, and returns their process ids."""
    (tmp_path / "child.py").write_text(CHILD.format(then=then))
    monkeypatch.syspath_prepend(tmp_path)
    seen = []

    async def run():
        enough = asyncio.Event()

        def new_link():
            def hear(pid):
                link.heartbeat_due_s = silent_for_s
                seen.append(pid)
                if len(seen) == starts:
                    enough.set()

            return (link := ChildLink(int, hear))

        running = asyncio.create_task(Supervisor("It", "child", new_link, **options).run())
        await asyncio.wait_for(enough.wait(), 120)
        running.cancel()
        await asyncio.wait([running])

    uvloop.run(run())
    return seen


@pytest.mark.parametrize(
    ("then", "outcome"),
    [("sys.exit(3)", "exited with status 3"), ("os.kill(os.getpid(), 9)", "was ended by signal 9")],
)
def test_one_that_ends_is_started_again_later_each_time(
    tmp_path, monkeypatch, caplog, then, outcome
):
    assert len(set(supervise(tmp_path, monkeypatch, then, starts=3))) == 3
    assert caplog.messages[:2] == [
        f"It {outcome}. It will be started again in {wait_s} s." for wait_s in (0.25, 0.5)
    ]


def test_one_that_goes_silent_has_its_link_closed_and_is_replaced(tmp_path, monkeypatch, caplog):
    children = supervise(tmp_path, monkeypatch, "server.recv(1)", starts=2, silent_for_s=0)
    assert "It stopped answering" in caplog.text
    assert not any(map(psutil.pid_exists, children))


def test_it_has_its_niceness_and_time_to_tidy_up(tmp_path, monkeypatch):
    then = f"server.recv(1); open('{tmp_path}/nice', 'w').write(str(os.nice(0)))"
    supervise(tmp_path, monkeypatch, then, starts=1, niceness=1)
    assert (tmp_path / "nice").read_text() == str(min(19, os.nice(0) + 1))
