"""The screens of a challenge, a battle and its end."""
