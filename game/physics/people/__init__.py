"""People and two-wheelers once they are down."""
