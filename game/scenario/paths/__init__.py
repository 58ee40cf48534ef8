"""From keyframes to a smooth motion."""
