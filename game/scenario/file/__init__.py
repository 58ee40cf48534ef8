"""Reading a scenario, and saying what is wrong with one."""
