"""The scoreboard on the big screen."""
