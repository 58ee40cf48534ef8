"""Files and text that leave Crashlab."""
