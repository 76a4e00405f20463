import asyncio
import threading

from trekkin.store import write_queue


def test_a_write_that_hangs_is_reported_holds_nobody_up_and_loses_nothing(monkeypatch):
    monkeypatch.setattr(write_queue, "STUCK_AFTER_S", 0.01)
    disk_answers, written = threading.Event(), []

    def write(items):
        disk_answers.wait(60)
        written.extend(items)

    async def run():
        news = asyncio.Queue()
        scores = write_queue.WriteQueue("scores", write, lambda: news.put_nowait(scores.problem))
        for score in (1, 2):
            scores.add(score)
            await scores.settle()
        assert (scores.waiting, written) == ([1, 2], [])
        assert await news.get() == "Cannot save scores: the disk is stuck, or very slow"
        disk_answers.set()
        assert await news.get() == ""
        assert (scores.waiting, written) == ([], [1, 2])

    asyncio.run(run())


def test_each_waits_for_its_own_write_and_not_for_later_ones():
    writes = threading.Semaphore(0)

    async def run():
        accounts = write_queue.WriteQueue(
            "accounts", lambda items: writes.acquire(timeout=60), print
        )
        accounts.add("first")
        first = asyncio.create_task(accounts.settle())
        await asyncio.sleep(0)
        await asyncio.sleep(0)
        accounts.add("second")
        writes.release()
        assert (await first, accounts.waiting) == (True, ["second"])
        writes.release()
        assert await accounts.settle()

    asyncio.run(run())
