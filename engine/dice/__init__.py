"""Dice: their notation, rolling and exact odds."""
