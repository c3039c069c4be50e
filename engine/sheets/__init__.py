"""Readers that turn a stat line or a sheet file into a character."""
