"""Tusk Tactics for OpenSpiel and PettingZoo. Each needs its extra."""
