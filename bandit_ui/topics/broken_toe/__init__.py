"""Three treatments for a broken toe, one decision at a time."""
