"""What the bridge sounds like. All of it is synthesised."""
