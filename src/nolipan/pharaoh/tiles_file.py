"""The old home of two readers."""

from nolipan.pharaoh.tiles import read_tile_set, tile_set_from_data

__all__ = ["read_tile_set", "tile_set_from_data"]
