"""The login link: the service joins a world as a player, and talks with the GM over Foundry's module socket."""
