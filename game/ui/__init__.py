"""Screens, panels and the widgets that they are made of."""
