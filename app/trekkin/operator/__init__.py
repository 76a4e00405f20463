"""What the operator can see and do, apart from how it reaches them."""
