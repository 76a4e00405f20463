"""The page that a pilot's phone shows."""
