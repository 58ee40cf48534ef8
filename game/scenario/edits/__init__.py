"""Changes to a scenario. Each is a function that returns a new, valid scenario or raises CrashlabError."""
