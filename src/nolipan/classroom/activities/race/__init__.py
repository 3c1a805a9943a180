"""Pharaoh Code with everyone on the same roll: pupils on their devices, or teams at the projector."""
