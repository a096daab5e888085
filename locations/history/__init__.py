"""The history that the triggers record: its feed, undo and pruning."""
