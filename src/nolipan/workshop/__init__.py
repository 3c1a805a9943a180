"""Boards and tile sets that users make: how they are kept, and the work that measures them."""
