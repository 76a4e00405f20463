"""What people may say with one tap, even where typing is off."""

PHRASES = (
    *("Hello!", "Follow me!", "Help!", "To the beacon!", "Nice shot!", "Thanks!"),
    *("Join my crew!", "Good game!"),
)
