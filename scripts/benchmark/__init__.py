"""The modules behind scripts/bench."""
