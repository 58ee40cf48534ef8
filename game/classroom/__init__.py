"""Labs, lessons of many steps, worksheets and marking."""
