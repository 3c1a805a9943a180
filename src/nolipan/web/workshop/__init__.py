"""The routes of the workshop, where boards and tile sets are designed."""
