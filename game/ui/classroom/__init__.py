"""Labs, lessons and homework in the window."""
