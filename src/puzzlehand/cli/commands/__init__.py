"""One module a command, each exposing it as `command`."""
