"""What the tools show of a room, as typed reports."""
