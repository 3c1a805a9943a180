"""A lesson: one room on the event log that holds a class and all that it plays."""
