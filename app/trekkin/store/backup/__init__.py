"""Backing up, restoring and replacing data files, for the console and for `trekkin-admin` alike.

The `trekkin_platform` role installs this folder beside `trekkin-admin`, with `store/files.py` and
`store/sqlite_file.py`. So all of these use only the standard library. Call them off the loop.
"""
