"""Reading and writing users' files without losing any."""
