"""The records that the step works on, the compiler, and the Verlet pair."""
