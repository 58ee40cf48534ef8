"""The games' screens."""
