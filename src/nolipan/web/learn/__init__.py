"""The routes for learning alone. What they do is in `nolipan.learning`."""
