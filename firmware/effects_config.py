"""Your effects board. Never connect anything that can hurt."""

WIFI_NAME = "Trekkin-1234"
WIFI_PASSWORD = "from the big screen"
SERVER = ""  # An address. Empty: trekkin.local, or else the router.
PORT = 5555

OUTPUTS = [32, 33]  # The only pins that the kiosk can switch.
ACTIVE_LOW: "list[int]" = []  # Those of them where low means on, as with many relays.
LONGEST_PULSE_S = 10  # Whatever the kiosk asks for.
