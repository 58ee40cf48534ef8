"""What the screens share, and the way from one to the next."""
