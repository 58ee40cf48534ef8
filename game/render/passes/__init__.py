"""What the renderer draws in each frame, and with which programs."""
