"""The statistics that both games' simulations report."""
