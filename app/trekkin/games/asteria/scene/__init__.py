"""Asteria on pi3d: the big screen, and the stage that the desktop cockpit shares."""
