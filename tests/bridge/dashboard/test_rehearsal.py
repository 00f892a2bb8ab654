"""What the service does with the rehearsal that a page asks it to keep."""

import io
import json

import pytest

from bridge.dashboard import routes

ROUTE, REVISION = "/dashboard/rehearsal", "Rehearsal-Revision"


def rehearsal(name="Vault", **pictures):
    scene = {"_id": "a", "name": name, "tokens": [], "walls": [], "lights": [], "regions": [], "tiles": []}
    return json.dumps({"version": 1, "scenes": [{"scene": scene, "original": {}, "pictures": pictures}]})


async def ask(gm, method, data=None, revision="", path=ROUTE):
    async with gm.request(method, path, data=data, headers={REVISION: revision}) as response:
        return response.status, response.headers.get(REVISION), await response.read()


async def refusal(gm, *request):
    status, _, body = await ask(gm, *request)
    assert status == 400
    return json.loads(body)["line"]["code"].removeprefix("dashboard.keeping.")


async def test_only_the_page_that_has_the_last_revision_can_replace_it(gm, tmp_path):
    assert await ask(gm, "GET") == (204, "", b"")
    assert not (tmp_path / "rehearsal").exists()
    one, two = rehearsal("Half an emoji \ud83d"), rehearsal("Crypt")
    _, first, _ = await ask(gm, "PUT", one)
    assert await ask(gm, "GET") == (200, first, one.encode())
    assert await ask(gm, "GET", revision=first) == (204, first, b"")
    assert (await ask(gm, "PUT", two))[0] == 409
    assert (await ask(gm, "PUT", one))[:2] == (204, first)  # again, since the answer may have been lost
    assert (await ask(gm, "PUT", two, first))[0] == 204
    assert (await ask(gm, "PUT", one, first))[0] == 409
    for nonsense in ("", "[]", '{"version": 1, "scenes": []}', two[:-5], "[" * 100_000, rehearsal(floor="Not an id")):
        assert (await ask(gm, "PUT", nonsense, first))[0] == 422
    assert (await ask(gm, "GET"))[2] == two.encode()


async def test_a_picture_is_kept_before_the_rehearsal_that_names_it_and_for_as_long(gm):
    status, _, body = await ask(gm, "PUT", rehearsal(floor="p1"))
    assert (status, json.loads(body), (await ask(gm, "GET"))[0]) == (424, {"missing": ["p1"]}, 204)
    await ask(gm, "PUT", b"pixels", path=f"{ROUTE}/p1")
    _, revision, _ = await ask(gm, "PUT", rehearsal(floor="p1"))
    assert (await ask(gm, "GET", path=f"{ROUTE}/p1"))[2] == b"pixels"
    await ask(gm, "PUT", rehearsal(), revision)
    assert (await ask(gm, "GET", path=f"{ROUTE}/p1"))[0] == 404


async def test_a_file_that_is_not_understood_is_never_written_over(gm, tmp_path):
    file = tmp_path / "rehearsal" / "rehearsal.json"
    file.parent.mkdir()
    for content, code in {b"": "damaged", rehearsal().encode()[:-9]: "damaged", b'{"version": 2}': "newer"}.items():
        file.write_bytes(content)
        assert [await refusal(gm, "GET"), await refusal(gm, "PUT", rehearsal())] == [code, code]
        assert file.read_bytes() == content
    file.write_text(rehearsal(), encoding="utf-8-sig")  # as Notepad saves it
    assert (await ask(gm, "GET"))[0] == 200


async def test_a_folder_that_refuses_and_a_rehearsal_that_is_too_large_are_named(gm, tmp_path, monkeypatch):
    (tmp_path / "rehearsal").write_text("in the way")
    assert await refusal(gm, "PUT", rehearsal()) == "refused"
    monkeypatch.setattr(routes, "MAX_REHEARSAL_BYTES", 1000)
    assert await refusal(gm, "PUT", io.BytesIO(rehearsal("x" * 1000).encode())) == "too-large"


@pytest.mark.parametrize("path", [ROUTE, f"{ROUTE}/p1"])
async def test_it_needs_the_sign_in(stranger, path):
    assert [(await ask(stranger, method, path=path))[0] for method in ("GET", "PUT")] == [401, 401]
