"""Each game as a room: its seats, actions, events and views."""
