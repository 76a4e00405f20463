"""Your field node. Each button goes between its pin and ground."""

import sys

WIFI_NAME = "Trekkin-1234"
WIFI_PASSWORD = "from the big screen"
SERVER = ""  # An address. Empty: every kiosk that answers mDNS, or else the router.
PORT = 80  # The web port there. mDNS gives its own.
TLS = True  # False lets anyone who has the Wi-Fi's password read this node's key.
NAME = ""  # What the referee first sees it as. Empty: the board's serial number.

# These pins are free on both an ESP32 and a Pico W.
RED_BUTTON, BLUE_BUTTON = 13, 14
LEDS = 4  # The data pin of a stick of eight WS2812s.
BRIGHTNESS = 80  # Up to 255.
BUZZER = 18  # One that sounds by itself while the pin is high.
# The pin, and the battery's volts that would put 3.3 V on it. Or None.
BATTERY: "tuple[int, float] | None" = (34 if sys.platform == "esp32" else 26, 6.6)
