"""A hand to be laid for its own sake: choosing one that is worth the trouble, and marking what was laid."""
