"""Luck & Skill: a light game of its own, which shares only the dice."""
