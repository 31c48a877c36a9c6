"""The daily hand: choosing one that is a good puzzle, and marking what a player laid."""
