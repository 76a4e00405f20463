"""What a node is told of its part in the game."""

import math

from msgspec.structs import replace

from trekkin.games.field.inventory import Node
from trekkin.games.field.messages import State
from trekkin.games.field.play import Play
from trekkin.games.field.rules import telling

STANDBY_S = 60


def state_of(node: Node, network: str, play: Play, now: int) -> State:
    name, standing = node.record.name, play.standing
    if not node.adopted:
        return State("waiting", network, name, code=node.code)
    point, is_on = play.point(node.id, now), standing.is_on
    standby_s = 0 if is_on else STANDBY_S
    if not (point and play.game):
        role = "spare" if is_on else node.record.role
        return State("adopted", network, name, role, standing.phase, standby_s=standby_s)
    post, fuse_s = play.game.timeline.posts[node.id], telling.fuse_left_s(point)
    if not is_on:
        point, fuse_s = replace(point, holding=None), None
    return State(
        "adopted",
        network,
        name,
        post.mode,
        standing.phase,
        telling.leds(point, post),
        point.owner,
        point.holding,
        standing.winner,
        point.bomb,
        fuse_s if fuse_s is None else math.ceil(fuse_s),
        standby_s,
    )
