"""Builds the SD image, by running the roles in a chroot."""
