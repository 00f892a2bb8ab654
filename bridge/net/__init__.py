"""Carries messages: who is let in, the two kinds of link, and one session for each."""
