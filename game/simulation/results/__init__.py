"""Figures that are worked out from a run."""
