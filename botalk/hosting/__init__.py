"""`botalk host`: a lasting grid world, to which members send their agents."""
