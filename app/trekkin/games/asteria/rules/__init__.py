"""Asteria's rules. `catalogue`, `settings` and `view` load without numpy."""
