"""How panels find a kiosk on the local network, by mDNS."""

SERVICE = "_trekkin._tcp.local."
