"""What the notebooks call to make the fixtures, and the command that runs them."""
