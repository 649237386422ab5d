"""`botalk sweep`: one society, run over many seeds and starting values."""
