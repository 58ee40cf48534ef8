"""The height, slope and grip of the ground at any point."""
