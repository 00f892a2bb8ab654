"""The messages on the link, as `docs/developers/protocol.md` describes them."""
