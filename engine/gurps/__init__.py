"""GURPS, with Conditional Injury and skills that advance by earned tests."""
