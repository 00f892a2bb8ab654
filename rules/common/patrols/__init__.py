"""A guard's drag is kept as its patrol, and one command walks every patrol on by one move. No clock moves anyone."""
