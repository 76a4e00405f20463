from configparser import ConfigParser

from hypothesis import given
from hypothesis import strategies as st

from trekkin.appliance import profiles
from trekkin.appliance.profiles import HOTSPOT, VENUE
from trekkin.appliance.wifi import WifiChooser
from trekkin.core.appliance import Hotspot
from trekkin.settings.schema import Wifi


class Hall:
    """A radio, and the world around it."""

    def __init__(self, **settings):
        self.using, self.router_is_on, self.password_is_right = "", False, True
        self.idle, self.can_scan, self.owners_profile, self.phones = True, True, False, 0
        self.now_s, self.tries = 0, 0
        self.chooser = WifiChooser(Wifi(**settings), self, lambda: self.idle, lambda: self.now_s)

    def connection(self):
        return self.using

    def has_other_profiles(self):
        return self.owners_profile

    def start(self, profile):
        self.tries += profile == VENUE
        works = profile == HOTSPOT or (self.router_is_on and self.password_is_right)
        self.using = profile if works else ""
        return works

    def sees(self, ssid):
        return self.router_is_on if self.can_scan else None

    def guests(self):
        return self.phones

    def capacity(self):
        return 8

    def wait(self, seconds):
        for self.now_s in range(self.now_s, self.now_s + seconds, 5):  # noqa: B020
            self.chooser.check()
        return self.using


def test_with_no_wifi_to_join_it_opens_the_hotspot_and_says_when_that_is_full():
    hall = Hall()
    assert (hall.wait(5), hall.chooser.problems) == (HOTSPOT, [])
    hall.phones = 8
    hall.wait(5)
    assert "full" in hall.chooser.problems[0]


def test_a_router_that_boots_late_is_joined_but_not_during_a_game():
    hall = Hall(ssid="Guest")
    assert (hall.wait(600), hall.tries) == (HOTSPOT, 1)
    hall.idle, hall.router_is_on = False, True
    assert hall.wait(600) == HOTSPOT
    hall.idle = True
    assert (hall.wait(40), hall.chooser.problems) == (VENUE, [])
    hall.using, hall.router_is_on = "", False
    assert hall.wait(10) == HOTSPOT


def test_a_wrong_password_closes_the_hotspot_less_and_less_often():
    hall = Hall(ssid="Guest", password="not-the-one")
    hall.router_is_on, hall.password_is_right = True, False
    assert hall.wait(3600) == HOTSPOT
    assert 5 < hall.tries < 12
    assert "not-the-one" not in str(hall.chooser.problems)


def test_a_radio_that_cannot_look_while_hosting_tries_only_with_no_guests():
    hall = Hall(ssid="Guest")
    hall.wait(5)
    hall.can_scan, hall.router_is_on, hall.phones = False, True, 1
    assert hall.wait(600) == HOTSPOT
    hall.phones = 0
    assert hall.wait(40) == VENUE


def test_a_stock_systems_own_wifi_is_left_alone_even_while_it_is_down():
    hall = Hall(ssid="Guest")
    hall.using, hall.owners_profile, hall.router_is_on = "preconfigured", True, True
    assert hall.wait(600) == "preconfigured"
    hall.using, hall.router_is_on = "", False
    assert hall.wait(600) == ""


TEXT = st.text(
    st.characters(exclude_categories=["Cc", "Cs", "Zl", "Zp", "Zs"]) | st.sampled_from(" \\;#[="),
    min_size=1,
)


@given(TEXT, TEXT)
def test_a_name_or_password_stays_one_value_in_a_profile(ssid, password):
    profile = ConfigParser(interpolation=None)
    profile.read_string(profiles.venue(Wifi(ssid=ssid, password=password)))
    assert bytes(map(int, profile["wifi"]["ssid"].split(";")[:-1])).decode() == ssid
    parts = profile["wifi-security"]["psk"].split("\\\\")
    assert "\\".join(part.replace("\\s", " ") for part in parts) == password


def test_the_hotspot_keeps_its_guests_apart():
    profile = ConfigParser(interpolation=None)
    profile.read_string(profiles.hotspot(Hotspot("Trekkin-1234", "password"), channel=6))
    assert profile["wifi"]["ap-isolation"] == "1"
