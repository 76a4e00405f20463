"""MicroPython's `network`, for a radio that joins at once."""

STA_IF = 0


class WLAN:
    PM_NONE = 0
    _joined = False

    def __init__(self, interface):
        pass

    def active(self, on):
        pass

    def config(self, pm):
        pass

    def disconnect(self):
        WLAN._joined = False

    def connect(self, name, password):
        print("joined", name)
        WLAN._joined = True

    def isconnected(self):
        return WLAN._joined

    def ifconfig(self):
        return "127.0.0.2", "255.0.0.0", "127.0.0.1", "127.0.0.1"
