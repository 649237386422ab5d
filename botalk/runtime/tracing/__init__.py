"""`--trace` and `--why`: an observer that turns a society's events into lines for people and tools."""
