"""Learning alone: tutorials, puzzles, practice, the daily challenge, and the profiles that keep progress."""
