"""From an event data recorder's table to keys."""
