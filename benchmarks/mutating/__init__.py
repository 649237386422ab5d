"""Puts one mistake into a program, for mutations.py."""
