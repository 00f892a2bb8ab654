"""Noises and other signs that make an NPC suspicious, and what the GM can have it do about them."""
