"""Many matches: `schedule` lists them, `matches` plays them, `results` saves them, `standings` counts."""
