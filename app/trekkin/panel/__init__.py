"""What a panel builder runs."""
