"""What any live room needs: a referee, turns, presence, clocks, and the log that it is stored through."""
