"""Tusk Tactics for OpenSpiel and PettingZoo. Each adapter needs its own optional dependency."""
