"""Looks after releases on a Pi, in such a way that no release can break it.

It uses only the standard library, and a copy of the backup code that its role installs beside it.
"""
