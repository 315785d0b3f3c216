"""Mirroring an existing Lean blueprint into a catalogue."""
