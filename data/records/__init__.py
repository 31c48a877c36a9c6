"""What finished rounds leave behind: totals, ratings, leaderboards and history."""
