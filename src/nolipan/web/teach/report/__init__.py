"""A class's report, and the processes that write it."""
