"""Tools, each defined once and served by every front end."""
