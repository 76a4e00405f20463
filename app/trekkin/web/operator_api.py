"""The operator's API: state, orders and the picture."""

import asyncio
import sqlite3
from contextlib import suppress
from time import monotonic
from typing import Annotated

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from trekkin.core.staff import NotSavedError, RefusedError
from trekkin.core.wire import seal
from trekkin.operator.commands import OperatorCommands, UnknownOrderError
from trekkin.operator.overview import Overview
from trekkin.store.backup.archive import BadBackupError
from trekkin.web import game_routes, operator_files
from trekkin.web.guards import answer, refusal
from trekkin.web.phone_sockets import accept
from trekkin.web.signing_in import SigningIn

MAX_WATCHERS = 8
_LOOK_EVERY_S = 0.125
_KEEP_ALIVE_EVERY_S = 0.5
_KEEP_ALIVE = seal("keep-alive").decode()


class _Page(msgspec.Struct):
    first_player: Annotated[int, msgspec.Meta(ge=0, le=100_000)] = 0
    game: str = ""
    keep_alive: bool = False


def application(commands: OperatorCommands, overview: Overview, pin: str) -> web.Application:
    signing_in = SigningIn(pin, commands.host.data_dir)
    api = _Api(commands, overview, signing_in)

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.match_info.route.name != "login":
            signing_in.insist(request)
        return await handler(request)

    app = web.Application(middlewares=[_explain, guard])
    app.add_routes(
        [
            web.post("/login", signing_in.log_in, name="login"),
            web.post("/logout", signing_in.log_out),
            web.get("/state", api.state),
            web.get("/live", api.live),
            web.get("/screen.jpg", api.picture),
            *operator_files.routes(commands),
            *game_routes.for_operator(commands.host),
            web.post("/{order}", api.obey),
            web.post("/{game}/{order}", api.obey),
        ]
    )
    return app


@web.middleware
async def _explain(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise refusal(web.HTTPBadRequest, f"Bad request: {str(error)[:200]}") from None
    except BadBackupError as error:
        raise refusal(web.HTTPBadRequest, f"Nothing was changed: {error}.") from None
    except UnknownOrderError:
        raise refusal(web.HTTPNotFound, "There is no such order.") from None
    except RefusedError as error:
        raise refusal(web.HTTPConflict, str(error)) from None
    except NotSavedError as error:
        raise refusal(web.HTTPInsufficientStorage, str(error)) from None
    except (OSError, sqlite3.Error) as error:
        why = f"The data folder cannot be used: {getattr(error, 'strerror', None) or error}."
        raise refusal(web.HTTPInsufficientStorage, why) from None


class _Api:
    def __init__(
        self, commands: OperatorCommands, overview: Overview, signing_in: SigningIn
    ) -> None:
        self._commands = commands
        self._overview = overview
        self._signing_in = signing_in
        self._watchers = 0

    async def obey(self, request: web.Request) -> web.Response:
        order, game = request.match_info["order"], request.match_info.get("game", "")
        found = await self._commands.obey(order, await request.read(), game)
        return answer({"ok": True, **found})

    async def state(self, request: web.Request) -> web.Response:
        page = self._page(request)
        return answer(await self._overview.state(page.first_player, page.game))

    async def picture(self, request: web.Request) -> web.Response:
        screen = self._commands.host.screen
        if not (jpeg := screen and await screen.picture()):
            raise refusal(web.HTTPNotFound, "Nothing is being drawn on a big screen.")
        return web.Response(body=jpeg, content_type="image/jpeg")

    async def live(self, request: web.Request) -> web.StreamResponse:
        """It looks at a steady pace, and is not told of moves, so play never waits on it."""
        if self._watchers >= MAX_WATCHERS:
            why = f"{MAX_WATCHERS} consoles are open, and that is the limit. Close one of them."
            raise refusal(web.HTTPTooManyRequests, why)
        page, sent, sent_s = self._page(request), b"", monotonic()
        socket = web.WebSocketResponse(heartbeat=10, compress=False, max_msg_size=1024)
        self._watchers += 1
        try:
            with suppress(ConnectionError):
                if not await accept(request, socket):
                    return web.Response()
                # The console has nothing to say here, so anything from it ends the watch.
                ended = asyncio.create_task(socket.receive())
                while not ended.done() and self._signing_in.is_signed_in(request):
                    state = seal("state", await self._overview.state(page.first_player, page.game))
                    if state != sent:
                        sent, sent_s = state, monotonic()
                        await socket.send_str(state.decode())
                    elif page.keep_alive and monotonic() - sent_s >= _KEEP_ALIVE_EVERY_S:
                        sent_s = monotonic()
                        await socket.send_str(_KEEP_ALIVE)
                    await asyncio.wait([ended], timeout=_LOOK_EVERY_S)
                await socket.close()
        finally:
            self._watchers -= 1
        return socket

    def _page(self, request: web.Request) -> _Page:
        page = msgspec.convert(dict(request.query), _Page, strict=False)
        self._commands.running(page.game)  # Refused here, while there is still a request to answer.
        return page
