"""The compiled step. It knows bodies and arrays, never scenarios or the screen."""
