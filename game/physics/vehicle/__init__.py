"""What moves a vehicle: its keys, tyres, springs and the air."""
