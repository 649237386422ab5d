"""The grid: a small world for teaching. docs/grid.md has its rules."""
