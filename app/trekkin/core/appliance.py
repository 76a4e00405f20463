"""Where the appliance's services find each other. The roles make these folders."""

import msgspec

SETTINGS = "/boot/firmware/trekkin.toml"
DEFAULTS = "/etc/trekkin/defaults.toml"
DISPLAY_SOCKET = "/run/trekkin/display.sock"
REPORT_SOCKET = "/run/trekkin/report.sock"
STATUS_URL_FILE = "/run/trekkin/status-url"


class Hotspot(msgspec.Struct, frozen=True):
    ssid: str
    password: str


class Report(msgspec.Struct, frozen=True):
    """What the system service tells the server, for the big screen."""

    hostname: str = ""
    addresses: tuple[str, ...] = ()
    hotspot: Hotspot | None = None
    problems: tuple[str, ...] = ()
