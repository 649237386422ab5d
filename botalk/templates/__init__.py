"""What `botalk new` copies. examples/starter is a link to the starter bot here."""
