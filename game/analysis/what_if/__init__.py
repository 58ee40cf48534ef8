"""What would have happened, had something been different."""
