"""A match of a few rounds between players on pads, keys and phones, for any game of action."""
