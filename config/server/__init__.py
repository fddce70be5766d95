"""Daphne as `serve` runs it."""
