"""The rules of the bridge. They are given the time and a random source, and do no I/O."""
