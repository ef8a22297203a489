"""Runs for people to look at: a web page, served or saved, and its GIF and CSV exports."""
