"""The database: its tables, the transaction and the journal."""
