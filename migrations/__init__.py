"""The database's migrations. They ship in the wheel and run at start-up. A released one is never edited."""
