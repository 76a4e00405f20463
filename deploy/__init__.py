"""What the controller brings to a Pi that has no internet."""
