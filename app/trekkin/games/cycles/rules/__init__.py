"""The rules of Light Cycles, with no sockets, files or drawing."""
