"""One folder for each game, found through the `trekkin.games` entry point."""
