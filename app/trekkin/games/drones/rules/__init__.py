"""The rules of Drone Fight, with no sockets, files or drawing."""
