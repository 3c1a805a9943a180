"""Pharaoh Code by the printed rules, at tables of two to five."""
