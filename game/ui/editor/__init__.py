"""The editor: its screen, panels and tools."""
