"""From places against time to keys."""
