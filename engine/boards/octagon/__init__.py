"""What Thud and Koom Valley Thud share: the board, the pieces and the notation."""
