"""Answers phones' checks for the internet as the internet would, so that they stay on our Wi-Fi."""

from functools import partial

from aiohttp import web

_APPLE = "<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>"
_ANSWERS = {
    "/generate_204": "",
    "/gen_204": "",
    "/hotspot-detect.html": _APPLE,
    "/library/test/success.html": _APPLE,
    "/connecttest.txt": "Microsoft Connect Test",
    "/ncsi.txt": "Microsoft NCSI",
    "/success.txt": "success\n",
    "/canonical.html": '<meta http-equiv="refresh" '
    'content="0;url=https://support.mozilla.org/kb/captive-portal"/>',
}


def routes() -> list[web.RouteDef]:
    return [web.get(path, partial(_answer, text)) for path, text in _ANSWERS.items()]


async def _answer(text: str, request: web.Request) -> web.Response:
    kind = "text/html" if text.startswith("<") else "text/plain"
    return web.Response(text=text, content_type=kind) if text else web.Response(status=204)
