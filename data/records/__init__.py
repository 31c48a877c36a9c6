"""What finished rounds leave behind: totals, ratings, boards and history."""
