"""Fresh levels with a proven par, and disguises for known ones."""
