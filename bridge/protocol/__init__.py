"""The messages on the link, as `docs/protocol.md` describes them."""
