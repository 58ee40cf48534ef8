"""From a scenario to the arrays that the step works on."""
