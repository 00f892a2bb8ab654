"""Who is a GM, as Foundry's server tells it. Nothing here comes from a browser."""

from pydantic import BaseModel, Field

from bridge.reading.fields import dig

ASSISTANT_GM = 3


class User(BaseModel):
    id: str = Field(alias="_id")
    name: str = ""
    role: int = 0

    @property
    def is_gm(self) -> bool:
        return self.role >= ASSISTANT_GM


def follow_roles(gms: set[str], response: object) -> None:
    """Bring `gms` up to date with one document change. A role that cannot be read is no GM's."""
    results = dig(response, "result")
    if dig(response, "type") != "User" or not isinstance(results, list):
        return
    for result in results:
        if dig(response, "action") == "delete":
            gms.discard(str(result))
        elif isinstance(result, dict) and (keys := result.keys() & {"role", "==role", "-=role"}):
            role, id = result[keys.pop()], str(result.get("_id"))
            if isinstance(role, int) and role >= ASSISTANT_GM:
                gms.add(id)
            else:
                gms.discard(id)
