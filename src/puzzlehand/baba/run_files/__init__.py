"""The run folder as the original keeps it, derived from the journal."""
