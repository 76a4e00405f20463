"""The picture and sound of any game that is played as a `core.match`."""
