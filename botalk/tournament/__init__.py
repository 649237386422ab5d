"""Many matches: `fixture` plays one, `pool` runs many, and `results` keeps what they give."""
