"""Hardware on the kiosk itself."""
