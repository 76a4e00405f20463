import asyncio
import hashlib
import re
import socket
import ssl

import pytest
from aiohttp import web
from aiohttp.test_utils import make_mocked_request
from rigs.live import Kiosk, free_ports
from rigs.web import Operator, request, upgrade_status

from trekkin.web.signing_in import SigningIn

LOGIN = "/api/operator/login"
READS = ("state", "live", "screen.jpg", "plays", "plays.csv", "controls.csv", "backup")


def fingerprint(kiosk):
    pem = ssl.get_server_certificate((kiosk.host, kiosk.http_port))
    return hashlib.sha256(ssl.PEM_cert_to_DER_cert(pem)).digest().hex(":").upper()


def test_pin_and_certificate_are_made_on_first_run_kept_private_and_shared_with_nobody(
    kiosk, tmp_path
):
    kiosk.start().wait_for_log("SHA-256")
    pin, own = kiosk.pin, fingerprint(kiosk)
    assert re.fullmatch(r"\d{6}", pin)
    assert f"PIN: {pin}" in kiosk.log
    assert own in kiosk.log
    assert all(path.stat().st_mode & 0o077 == 0 for path in (kiosk.data / ".operator").iterdir())
    kiosk.stop()
    assert fingerprint(kiosk.start()) == own
    assert Operator(kiosk, pin, tls=True).state["phase"] == "attract"
    (tmp_path / "other").mkdir()
    other = Kiosk(tmp_path / "other").start()
    try:
        assert fingerprint(other) != own
    finally:
        other.tidy_up()


def test_damaged_credentials_are_made_again(kiosk):
    (kiosk.data / ".operator").mkdir(parents=True)
    for name in ("pin", "tls.pem"):
        (kiosk.data / ".operator" / name).write_bytes(bytes(50) + b"\xff")
    assert Operator(kiosk.start(), kiosk.pin, tls=True).state


def test_a_pin_from_the_settings_keeps_its_zeros_and_is_never_shown(kiosk):
    (port,) = free_ports(1)
    kiosk.start(toml=f"[operator]\npin = 0091 7355\n[server]\nhttps_port = {port}")
    operator = Operator(kiosk, kiosk.pin, tls=True, port=port)
    assert kiosk.pin == "00917355"
    told = [request(kiosk, path).body for path in ("/api/status", "/metrics", "/", "/operator")]
    assert b"917355" not in b"".join([*told, operator.ask("state").body, kiosk.log.encode()])


def test_nothing_answers_without_signing_in_or_after_signing_out(kiosk):
    operator = Operator(kiosk.start(), kiosk.pin)
    operator.order("logout")
    for path in READS:
        assert request(kiosk, f"/api/operator/{path}").status == operator.ask(path).status == 401
    for path in ("pause", "restore", "clear-scores", "no-such-order"):
        assert request(kiosk, f"/api/operator/{path}", {}).status == 401


def test_guessing_gets_429_even_for_the_right_pin_and_from_a_new_address_in_the_end(kiosk):
    kiosk.start(toml="[operator]\npin = 1234")
    signed_in = Operator(kiosk, "1234")
    assert [request(kiosk, LOGIN, {"pin": "0"}).status for _ in range(6)] == [401] * 5 + [429]
    refusal = request(kiosk, LOGIN, {"pin": "1234"})
    assert (refusal.status, int(refusal.headers["Retry-After"]) > 0) == (429, True)
    guesses = [
        request(kiosk, LOGIN, {"pin": "0"}, source=f"127.0.1.{n}").status for n in range(1, 41)
    ]
    assert (guesses[0], guesses[-1]) == (401, 429)
    assert signed_in.state


def test_other_origins_cannot_use_an_operators_cookie(kiosk):
    login = request(kiosk.start(), LOGIN, {"pin": kiosk.pin}, tls=True)
    cookie = login.headers["Set-Cookie"]
    assert all(word in cookie for word in ("HttpOnly", "Secure", "SameSite=Strict"))
    own = {"Cookie": cookie.partition(";")[0]}
    for foreign in ({"Origin": "http://example.test"}, {"Sec-Fetch-Site": "same-site"}):
        assert request(kiosk, "/api/operator/pause", {}, own | foreign).status == 403
        assert request(kiosk, LOGIN, {"pin": kiosk.pin}, foreign).status == 403
        assert upgrade_status(kiosk, "/api/operator/live", **own, **foreign) == 403
    assert not kiosk.status()["paused"]
    assert upgrade_status(kiosk, "/api/operator/live", **own) == 101


def test_off_loopback_plain_http_is_refused_before_any_pin_is_read():
    transport = asyncio.Transport({"sockname": ("10.111.0.1", 80)})
    plain = make_mocked_request("GET", "/", {"Host": "10.111.0.1"}, transport=transport)
    plain = plain.clone(remote="10.111.0.9")
    with pytest.raises(web.HTTPForbidden):
        SigningIn("1234").insist(plain)
    with pytest.raises(web.HTTPUnauthorized):
        SigningIn("1234").insist(plain.clone(scheme="https"))


@pytest.mark.parametrize("start", [b"\x16\x03\x01junk" * 9, b"\x16", b"\0" * 99, b""])
def test_a_broken_handshake_troubles_nobody(kiosk, start):
    with socket.create_connection((kiosk.start().host, kiosk.http_port)) as connection:
        connection.sendall(start)
    assert request(kiosk, "/api/status", tls=True).status == 200
    assert kiosk.stop() == 0
