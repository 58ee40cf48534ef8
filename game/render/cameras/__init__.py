"""Where the scene is seen from."""
