"""The display process: a pi3d drawing kit, and sound. It decides nothing."""
