"""What the user authors: roads, vehicles and keyframes, and the file that holds them."""
