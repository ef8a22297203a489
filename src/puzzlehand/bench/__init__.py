"""The benchmark harness: plays a pack with an agent, one locked run for each trial."""
