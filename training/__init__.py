"""Rebuilds the weights of the Tusks engine by self-play: `python -m training`."""
