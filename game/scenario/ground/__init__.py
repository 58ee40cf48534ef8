"""The shape of the land: its terrain, and what is dug into it or built on it."""
