"""Thud, Koom Valley Thud and Stealth Chess."""
