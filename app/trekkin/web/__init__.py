"""What the kiosk serves over HTTP."""
