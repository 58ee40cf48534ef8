"""Roads, their junctions and lanes, and the way along them."""
