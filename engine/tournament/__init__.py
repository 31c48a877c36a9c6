"""The rules of a tournament: seating, scores, who goes on, and the placings."""
