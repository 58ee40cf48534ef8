"""What a vehicle is, and who drives it."""
