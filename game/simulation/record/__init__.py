"""A run as typed tables: entities, poses and events."""
