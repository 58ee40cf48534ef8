"""Constants of nature that more than one layer needs."""

GRAVITY = 9.81  # m/s2
