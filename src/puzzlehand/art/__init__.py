"""Our own art, for any game. A game makes a Scene; pictures, pages and terminals show it."""
