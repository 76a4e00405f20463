"""Runs the games: their clocks, their listeners, and the link to the big screen."""
