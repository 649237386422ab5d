"""What the built-in commands do. Each has a row in prolog/tables/commands.pl, and a function here."""
