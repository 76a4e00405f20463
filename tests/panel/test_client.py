import asyncio

from trekkin.core.wire import frame
from trekkin.panel.client import PanelClient


def test_a_message_that_is_nested_beyond_reading_only_ends_that_connection():
    async def answer(reader, writer):
        writer.write(frame(b'{"data":' + b"[" * 100_000))
        await reader.read()
        writer.close()

    async def first_trouble():
        troubles = asyncio.Queue()

        def note(_):
            if client.readings.trouble:
                troubles.put_nowait(client.readings.trouble)

        async with await asyncio.start_server(answer, "127.0.0.1", 0) as server:
            client = PanelClient([], note, *server.sockets[0].getsockname())
            tasks = [asyncio.create_task(each) for each in (client.run(), troubles.get())]
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            return done.pop().result()

    assert asyncio.run(first_trouble()) == "that port does not speak the panel protocol"
