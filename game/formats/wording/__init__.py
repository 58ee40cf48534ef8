"""Figures and results as text."""
