"""The textbook's sums, worked with what can be measured at the scene."""
