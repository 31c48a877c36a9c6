"""Thud: dwarfs and trolls fight for points."""
