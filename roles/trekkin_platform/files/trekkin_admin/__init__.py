"""Looks after releases on a Pi. It uses only the standard library, so no release can break it."""
