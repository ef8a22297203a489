"""Speaking an agent's replies aloud."""
