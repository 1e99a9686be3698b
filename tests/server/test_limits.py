import json

import anyio
import pytest

from segcli import Segmenter
from segcli.core import max_length
from segcli.server import guard, service
from segcli.server.routes import application
from segcli.server.schema import Request

BODY = b'{"text": "We left at six."}'


@pytest.fixture
def app():
    return application(service.Service())


async def post(app, stalls_upload=False, stalls_download=False):
    """Post BODY straight to the application, and return the status."""
    messages = [{"type": "http.request", "body": BODY, "more_body": stalls_upload}]
    statuses = []

    async def receive():
        if not messages:
            await anyio.sleep_forever()
        return messages.pop()

    async def send(message):
        if message["type"] == "http.response.start":
            statuses.append(message["status"])
        elif stalls_download:
            await anyio.sleep_forever()

    scope = {
        "type": "http",
        "method": "POST",
        "path": "/segment",
        "query_string": b"",
        "headers": [(b"content-type", b"application/json")],
    }
    await app(scope, receive, send)
    return statuses[0]


def test_a_stalled_upload_or_download_is_let_go(app, monkeypatch):
    monkeypatch.setattr(guard, "DEADLINE", 0)
    assert anyio.run(lambda: post(app, stalls_upload=True)) == 408
    assert anyio.run(lambda: post(app, stalls_download=True)) == 200


def test_a_full_server_refuses_a_body_until_it_has_room(app, monkeypatch):
    monkeypatch.setattr(guard, "MAX_HELD_BYTES", len(BODY))

    async def talk():
        async with anyio.create_task_group() as group:
            group.start_soon(lambda: post(app, stalls_upload=True))
            await anyio.wait_all_tasks_blocked()
            while_full = await post(app)
            group.cancel_scope.cancel()
        return while_full, await post(app), await post(app)

    assert anyio.run(talk) == (503, 200, 200)


@pytest.mark.parametrize("format", ["jsonl", "lines", "reflow"])
def test_a_reply_past_the_limit_is_refused(monkeypatch, format):
    monkeypatch.setattr(service, "REPLY_LIMIT", 1000)
    request = Request(text="We left at six. " * 100, unit="sentence", format=format)
    with pytest.raises(service.TooLarge, match="the reply has over 1,000 bytes"):
        service.Service().answer(request)


@pytest.mark.parametrize("cap", [1, 9, 200])
@pytest.mark.parametrize(
    "text",
    ["the old cat " * 90, "x" * 999, ("cat" + " " * 150) * 9],
    ids=["words", "word", "spaces"],
)
def test_a_long_segment_is_capped_in_blocks_and_loses_nothing(monkeypatch, text, cap):
    monkeypatch.setattr(max_length, "MOST_AT_ONCE", 64)
    parts = [segment.text for segment in Segmenter("sentence", threshold=1, max_length=cap)(text)]
    assert all(0 < len(part) <= cap for part in parts)
    assert "".join(parts).replace(" ", "") == text.replace(" ", "")


def test_a_text_of_several_chunks_gets_the_librarys_result():
    text = 'We left at "six". The café was shut.\n\n' * 4000
    request = Request(text=text, unit="line", format="reflow")
    reply = json.loads(service.Service().answer(request))
    assert reply["text"] == Segmenter("line").reflow(text)
