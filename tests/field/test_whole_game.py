"""One game, played twice: in peace, and with the broker and then the server killed.

It is bomb defusal, whose score counts deeds and not milliseconds, so the two must agree exactly.
A site is defused only if both of its holds arrived, in order, and were dated as long as they were.
"""

import signal
import time
from contextlib import ExitStack

from playwright.sync_api import expect
from rigs.broker import ApplianceBroker, MqttNode
from rigs.browser import SIZES, chromium
from rigs.field import open_field, timeline
from rigs.field_pages import Player
from rigs.firmware import NodeBoard
from rigs.live import eventually

HOLD_S = 0.2


class PhonePoint(Player):
    def press(self, button):
        self.touch(0, self.spot(f"#hold-{button}"))

    def release(self, button):
        self.lift(0)


class Game:
    def __init__(self, kiosk, folder, running):
        self.kiosk, self.broker = kiosk, running.enter_context(ApplianceBroker(folder))
        self.start_server()
        self.hill, self.ford, self.gun = (
            running.enter_context(self.referee.adopt(MqttNode(kiosk, name), role=role).connect())
            for name, role in {
                "hill": "bombSite",
                "ford": "bombSite",
                "gun": "pyroArtillery",
            }.items()
        )
        board = NodeBoard(folder, SERVER=kiosk.host, PORT=kiosk.http_port)
        self.board = self._adopt(running.enter_context(board))
        phone = PhonePoint(running.enter_context(chromium()), kiosk, SIZES[0])
        self.phone = self._adopt(phone.become_a_point())

    def start_server(self):
        self.referee = open_field(self.kiosk, "--game", "field", env=self.broker.env)

    def _adopt(self, node):
        node.id = eventually(lambda: self.referee.briefing["waiting"])[0]["node"]
        self.referee.say("adopt", node=node.id)
        self.referee.say("set-node", node=node.id, role="bombSite")
        return node

    def wait_for_every_node(self):
        def links():
            return sorted(each["link"] for each in self.referee.briefing["nodes"] if each["online"])

        eventually(lambda: links() == ["mqtt", "mqtt", "mqtt", "phone", "websocket"])

    def wait_for(self, node, bomb):
        eventually(lambda: self.referee.point(node.id)["bomb"] == bomb)

    def hold(self, node, button):
        node.press(button)
        self.wait_for(node, {"red": "armed", "blu": "defused"}[button])
        node.release(button)

    def hold_unheard(self, node, button):
        """The node's own clock is all that will tell how long it was."""
        node.press(button)
        time.sleep(HOLD_S + 0.05)
        node.release(button)

    def play(self, disturbed):
        hill, ford, gun, board, phone = self.hill, self.ford, self.gun, self.board, self.phone
        hold_in_trouble = self.hold_unheard if disturbed else self.hold
        self.wait_for_every_node()
        self.referee.say("start", mode="bombDefusal", capture_s=HOLD_S, fuse_s=3600)
        expect(phone.page.locator("#hold-red")).to_be_enabled()
        self.hold(ford, "red")
        self.hold(phone, "red")

        if disturbed:
            self.broker.kill()
        hold_in_trouble(hill, "red")
        gun.tap("red")
        self.hold(board, "red")
        if disturbed:
            assert self.referee.point("hill")["bomb"] == "idle"
            self.broker.start()
        self.wait_for(hill, "armed")
        self.wait_for_every_node()

        ford.is_in_range = not disturbed
        hold_in_trouble(ford, "blu")
        self.hold(hill, "blu")
        eventually(lambda: not hill.kept and not gun.kept)
        if disturbed:
            self.kiosk.stop(signal.SIGKILL)
            eventually(lambda: ford.presence == "offline")
            ford.is_in_range = True
            self.start_server()
            assert self.referee.view["paused_by"] == "outage"
            self.wait_for(ford, "defused")
            self.wait_for_every_node()
            self.referee.say("resume")

        self.hold(board, "blu")
        eventually(lambda: len(self.moves()[board.id]) == 4)
        self.hold(phone, "blu")
        view = eventually(lambda: (view := self.referee.view)["phase"] == "over" and view)
        expect(phone.page.locator("#score-blu")).to_have_text(str(view["blu"]["score"]))
        eventually(lambda: board.bars[-1] == "BBBBBBBB" and ford.state["winner"] == "blu")
        return {
            "scores": (view["red"]["score"], view["blu"]["score"], view["winner"], view["ending"]),
            "points": {each["node"]: (each["bomb"], each["shots"]) for each in view["points"]},
            # The phone's last release comes after the end.
            "moves": self.moves() | {phone.id: self.moves()[phone.id][:3]},
        }

    def moves(self):
        moves = {}
        for event in timeline(self.kiosk)["gameState"]:
            if button := event["params"].get("button"):
                moves.setdefault(event["params"]["node"], []).append((event["event"], button))
        return moves


def test_killing_the_broker_and_then_the_server_changes_no_score(kiosk, tmp_path):
    with ExitStack() as running:
        game = Game(kiosk, tmp_path, running)
        in_peace = game.play(disturbed=False)
        assert in_peace["scores"] == (0, 4, "blu", "defused")
        assert in_peace["points"]["gun"] == (None, 1)
        assert game.play(disturbed=True) == in_peace
        assert game.phone.faults == []
