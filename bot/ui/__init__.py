"""What every screen is made of: layout values, control ids, text, names and drawing."""
