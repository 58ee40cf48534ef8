"""The games: a seeded drive and its score, hazard perception, and puzzles."""
