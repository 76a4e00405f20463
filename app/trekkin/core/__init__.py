"""The words that games and the kiosk share. Nothing here does I/O."""
