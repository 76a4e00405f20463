"""The pages of the field games: a player's phone, and the referee's tab in the console."""
