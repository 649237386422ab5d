"""The host's end of a worker, in a race that no client can time."""

import asyncio

import pytest

from botalk.hosting.workers import PLAYING, Worker


def test_a_worker_is_collected_though_the_server_ends_while_it_is_being_stopped():
    """Else Python prints a traceback as the server exits."""

    async def race():
        worker = await Worker.start(500, PLAYING)
        stopping = asyncio.create_task(worker.stop())
        await asyncio.sleep(0)
        stopping.cancel()
        with pytest.raises(asyncio.CancelledError):
            await stopping
        return worker._process.returncode

    assert asyncio.run(race()) is not None
