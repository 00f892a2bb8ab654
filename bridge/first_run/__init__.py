"""The page that takes a GM from a started service to a linked world. It works before the rules are imported."""
