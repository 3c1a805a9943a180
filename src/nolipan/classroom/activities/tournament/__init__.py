"""A Swiss tournament of Tusk Tactics. A win is a point, and a draw is half a point."""
