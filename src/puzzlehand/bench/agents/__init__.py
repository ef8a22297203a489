"""Who plays a trial: a built-in baseline, or any command line."""
