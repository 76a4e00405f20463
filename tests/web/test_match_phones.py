"""Phones in a match, on the real server, over real WebSockets."""

from rigs.live import eventually
from rigs.web import Operator, PhoneClient

SETTINGS = """
[operator]
pin = 1234
[drones]
start_wait_s = 600
get_ready_s = 0
game_over_s = 600
round_s = 600
health = 1000
"""


def pilot(kiosk, token=None):
    return PhoneClient(kiosk, token, game="drones")


def two_in_the_air(kiosk):
    kiosk.start("--game", "drones", toml=SETTINGS)
    pilots = [pilot(kiosk), pilot(kiosk)]
    until(pilots, lambda: kiosk.status()["phase"] == "start-wait" and pilots[1].last("set-scene"))
    until(pilots, lambda: tap(pilots[0], "start") or kiosk.status()["phase"] == "playing")
    return pilots


def until(phones, check):
    """Meanwhile they answer pings, as real ones do."""
    return eventually(lambda: [phone.read() for phone in phones] and check(), every_s=0.05)


def tap(phone, button):
    for down in (True, False):
        phone.send("hold", {"button": button, "down": down})


def test_a_silent_phone_lets_go_and_a_robot_stands_in_for_one_that_drops(kiosk):
    bomber, other = pilots = two_in_the_air(kiosk)

    def is_bombing():
        return (bomber.last("set-own") or {}).get("stalled")

    bomber.send("hold", {"button": "confirm", "down": True})
    assert bomber.wait_for("held")
    until(pilots, is_bombing)
    until(pilots, lambda: not is_bombing())
    assert bomber.last("held") == {"button": "confirm", "down": True}
    bomber.send("still-holding", {"buttons": ["confirm"]})
    until(pilots, is_bombing)

    def is_absent():
        return other.last("set-scene")["match"]["seats"][seat]["absent"]

    seat = bomber.last("set-scene")["seat"]
    bomber.vanish()
    eventually(is_absent)
    assert pilot(kiosk, bomber.token).wait_for("set-scene")["seat"] == seat
    eventually(lambda: not is_absent())


def test_whoever_waits_has_the_seat_of_the_one_who_wants_no_rematch(kiosk):
    keen, tired = two_in_the_air(kiosk)
    waiting = pilot(kiosk)
    assert waiting.wait_for("queued")["place"] == 1
    everyone, operator = [keen, tired, waiting], Operator(kiosk, "1234")
    until(everyone, lambda: keen.last("set-scene")["match"]["phase"] == "playing")
    operator.order("end-round")

    def wants_rematch():
        keen.send("play")
        scene = keen.last("set-scene")
        return scene["match"]["seats"][scene["seat"]]["wants_rematch"]

    until(everyone, wants_rematch)
    operator.order("end-round")
    until(everyone, lambda: waiting.last("set-scene") and tired.last("refused"))
    assert waiting.last("set-scene")["seat"] is not None
    assert (tired.last("refused")["reason"], keen.last("queued")) == ("turn-over", None)


def test_a_bad_message_is_named_and_the_seat_stays_until_it_is_given_up(kiosk):
    phone = pilot(kiosk.start("--game", "drones", toml=SETTINGS))
    faults = {
        b'{"message":"hold","data":{"button":"warp","down":true}}': "'warp'",
        b'{"message":"hold"}': "missing required field `button`",
        b'{"message":"press","data":{"letter":"<"}}': "$.letter",
        b'{"message":"still-holding","data":{"buttons":[%s"up"]}}' % (b'"up",' * 8): "<= 8",
        b'{"message":"cheat"}': "no 'cheat'",
        b"[" * 30_000: "Expected `object`",
    }
    for count, (body, cause) in enumerate(faults.items()):
        phone.send_frame(body)
        assert cause in eventually(lambda count=count: phone.heard("ignored")[count:])[0]
    assert kiosk.status()["phones"]["seated"] == 1
    phone.send_frame((4000).to_bytes(2), opcode=8)
    eventually(lambda: not kiosk.status()["phones"]["seated"])
    assert kiosk.status()["seats"] == []
