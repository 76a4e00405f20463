"""What tests play with."""
