"""Widgets and drawing that every screen uses, on Dear ImGui."""
