"""The page that a rider's phone shows."""
