"""One function for each thing that a person does: check rights, load, call the engine, save."""
