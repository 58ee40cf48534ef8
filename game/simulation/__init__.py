"""Runs a scenario through the physics and keeps what happened."""
