"""`trekkin asteria`: a cockpit for a desktop computer."""
