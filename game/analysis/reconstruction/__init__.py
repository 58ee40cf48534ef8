"""From the evidence back to the speeds."""
