"""Finding who touches whom, and pushing them apart."""
