"""From an OpenStreetMap extract to roads and buildings."""
