"""The first screens."""
