"""Botalk: a BDI agent language for real-time strategy games."""
