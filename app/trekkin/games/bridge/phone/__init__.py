"""Phones as panels: their seats in the server, and the page that they show."""
