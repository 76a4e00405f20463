"""The timeline of a field game, and how it is folded into a snapshot."""
