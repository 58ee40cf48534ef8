"""A driver who sees, judges and acts."""
