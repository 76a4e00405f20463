"""The routes that games bring with them."""

import pkgutil
from collections.abc import Iterator

from aiohttp import web

from trekkin.host.host import Host


def for_anyone(host: Host) -> Iterator[web.RouteDef]:
    for session, game in host.games.values():
        if session.entry.routes:
            yield from pkgutil.resolve_name(session.entry.routes)(game)


def for_operator(host: Host) -> Iterator[web.RouteDef]:
    for name, (session, game) in host.games.items():
        if session.entry.operator_routes:
            for route in pkgutil.resolve_name(session.entry.operator_routes)(game):
                yield web.RouteDef(
                    route.method, f"/{name}{route.path}", route.handler, route.kwargs
                )
