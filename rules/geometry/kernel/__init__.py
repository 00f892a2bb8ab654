"""The compiled half of the geometry. Its functions read the tables of `tables`, and never allocate."""
