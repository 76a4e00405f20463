"""Phones, for every game alike: identity, seats, the queue, turns, sleep and sending."""
