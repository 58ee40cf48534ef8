"""Tables and signals, as people and instruments save them."""
