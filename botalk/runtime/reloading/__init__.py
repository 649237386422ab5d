"""Giving living agents new code."""
