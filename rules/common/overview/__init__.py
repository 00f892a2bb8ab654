"""What the GM's panel and its checklist show. These actions change nothing, and answer with data."""
