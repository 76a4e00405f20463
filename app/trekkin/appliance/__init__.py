"""The system service: sets a Pi up as its `trekkin.toml` says. It runs as root."""
