"""Every shape that is drawn, built from figures."""
