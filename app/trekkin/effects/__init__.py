"""Outputs that make the room react to the games."""
