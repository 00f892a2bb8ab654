"""The Windows download, built and then used as a GM would, under Wine. `scripts/wine.py` runs this."""

import asyncio
import os
import shutil
import socket
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.async_api import async_playwright

from bridge import VERSION
from bridge.net.address import DEFAULT_PORT
from bridge.net.module_package import module_files
from tests.browser.harness import World, dnd5e, until
from tests.browser.harness.chromium import launch
from tests.browser.harness.service import CODE
from tests.browser.linking import pair, reach
from tests.wine.windows import PATIENCE, Windows

pytestmark = pytest.mark.timeout(2 * PATIENCE)

ROOT = Path(__file__).resolve().parents[2]
LAUNCHER = "stealth-bridge.cmd"
PAUSE = "Нажмите любую клавишу"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A folder that is named keeps Wine and the compiled kernel for the next run."""
    named = os.environ.get("STEALTH_BRIDGE_WINE_FOLDER")
    return Path(named).resolve() if named else tmp_path_factory.mktemp("wine")


@pytest.fixture(scope="module")
def download(folder):
    release = [sys.executable, ROOT / "scripts/release.py", "--windows", "--url", "https://example.org/stealth"]
    subprocess.run([*release, "--out", folder / "dist"], check=True)
    with zipfile.ZipFile(folder / "dist/stealth-bridge-windows.zip") as archive:
        yield archive


@pytest.fixture(scope="module")
def windows(folder):
    folder.mkdir(parents=True, exist_ok=True)
    running = Windows(folder)
    running.boot()
    yield running
    running.shut_down()


@contextmanager
def unpacking(download, top):
    shutil.rmtree(top, ignore_errors=True)  # of a run that was killed
    download.extractall(top)
    try:
        yield top / LAUNCHER
    finally:
        shutil.rmtree(top)


@pytest.fixture(scope="module")
def launcher(download, windows):
    with unpacking(download, windows.drive / "Мои игры" / "D&D (5e) !тени! ^_^") as unpacked:
        yield unpacked


@pytest.fixture
def desk(windows):
    """An empty folder of the user's."""
    (folder := windows.profile / "Рабочий стол 2").mkdir()
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def foundry(windows):
    """Foundry's user data folder, in its usual place."""
    folder = windows.app_data / "FoundryVTT"
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "Data/worlds").mkdir(parents=True)
    return folder


@pytest.fixture
def usual_port():
    """A double-click can take no other, and must not meet a service that is not the test's."""
    with socket.create_server(("127.0.0.1", DEFAULT_PORT)):
        return DEFAULT_PORT


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def compiled(windows):
    return {path.name: path.stat().st_mtime_ns for path in (windows.app_data / "stealth-bridge").rglob("*.nbc")}


def test_the_zip_has_a_launcher_a_read_me_and_a_licence_for_every_package(download):
    names = download.namelist()
    assert {name.split("/")[0] for name in names} == {LAUNCHER, "README.txt", "licences", "python"}
    assert all(name.isascii() and len(name) < 130 for name in names), "Explorer must be able to unpack it"
    assert len({name.lower() for name in names}) == len(names)
    read_me = download.read("README.txt")
    assert read_me.startswith(b"\xef\xbb\xbfStealth") and "Распакуйте".encode() in read_me
    for text in (read_me, download.read(LAUNCHER)):
        assert text.count(b"\n") == text.count(b"\r\n")
    pins = [line for pins in ROOT.glob("scripts/windows/*-pins.txt") for line in pins.read_text().splitlines()[1:]]
    packages = {pin.split("=")[0].replace("-", "_") for pin in pins} | {"stealth_bridge"}
    assert {name.split("/")[1].split("-")[0] for name in names if name.startswith("licences/")} == packages


def test_the_demo_plays_through_a_pipe_and_compiles_into_the_users_folder(windows, launcher):
    status, output = windows.piped(launcher, "demo")
    assert (status, "Гоблин-страж → Плут" in output, "\ufffd" in output) == (0, True, False), output
    assert compiled(windows)
    assert not list(launcher.parent.rglob("*.nb[ci]"))


def test_a_reader_that_has_left_is_no_error(windows, launcher):
    assert windows.unread(launcher, "pairings") == (0, "")


def test_a_command_fails_in_the_language_of_windows_and_holds_up_no_script(windows, launcher):
    # Windows has no LC_ALL.
    script = launcher.with_name("script.cmd")
    lines = ["set LC_ALL=", "call stealth-bridge.cmd nonsense", "if errorlevel 1 echo failed", "exit /b 0"]
    script.write_text("".join(f"@{line}\r\n" for line in lines))
    with windows.console(script, cwd=launcher.parent) as console:
        console.wait_for(r"(?s)Команды «nonsense» нет.* \.\\stealth-bridge --help.*failed")
        assert (console.status(), PAUSE in console.text) == (0, False)
    status, output = windows.piped(launcher, "nonsense")
    assert (status, f'"{windows.name(launcher.with_suffix(""))}" --help' in output) == (2, True), output


def test_the_users_own_python_and_folder_change_nothing(windows, launcher, desk):
    for name in ("bridge", "json", "numpy", "platformdirs", "sitecustomize"):
        (desk / f"{name}.py").write_text("raise SystemExit('not ours')")
    theirs = dict.fromkeys(("PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE", "NUMBA_CACHE_DIR"), windows.name(desk))
    theirs |= {"PYTHONINSPECT": "1", "PYTHONIOENCODING": "ascii", "NUMBA_CPU_NAME": "generic"}
    (desk / "сцена & ко.json").write_text('{"name": "Склеп", "width": 900, "height": 900, "grid": 100, "walls": []}')
    before = contents(desk)
    status, output = windows.piped(launcher, "check", "сцена & ко.json", cwd=desk, **theirs)
    assert (status, "Склеп" in output, contents(desk)) == (0, True, before), output


def test_an_error_keeps_the_window_open_and_holds_up_no_pipe(windows, launcher, desk, usual_port):
    (desk / "pairings.json").write_text("{")
    home = {"STEALTH_BRIDGE_HOME": windows.name(desk)}
    with windows.console(launcher, **home) as console:
        console.wait_for(f"(?s)Рабочий стол 2.pairings.json.*{PAUSE}")
        assert console.process.poll() is None
        console.press("\r")
        assert console.status() == 2
    status, output = windows.piped(launcher, **home)
    assert (status, "pairings.json" in output) == (2, True), output


def test_a_port_that_another_program_has_gets_a_command_to_type(windows, launcher, usual_port):
    with socket.create_server(("127.0.0.1", usual_port)):
        status, output = windows.piped(launcher, cwd=launcher.parent)
    assert (status, f".\\stealth-bridge serve --open --port {usual_port + 1}" in output) == (2, True), output


def test_from_inside_the_zip_it_says_to_unpack(windows, download, desk):
    alone = Path(download.extract(LAUNCHER, desk))  # as Explorer does
    with windows.console(alone) as console:
        console.wait_for(f"(?s)Unpack the zip first.*Сначала распакуйте архив.*{PAUSE}")
        console.press("\r")
        assert console.status() == 1
    status, output = windows.piped(alone, "demo")
    assert (status, output.startswith("Unpack the zip first")) == (1, True)


def test_a_python_that_cannot_start_is_explained(windows, download, desk):
    download.extractall(desk, [LAUNCHER, "python/python.exe"])
    with windows.console(desk / LAUNCHER) as console:
        console.wait_for(f"(?s)Unpack the whole zip again.*Распакуйте весь архив заново.*{PAUSE}")
        console.press("\r")
        assert console.status() == 1


def test_a_click_starts_no_selection_while_the_service_runs(windows, launcher):
    program = (
        "import ctypes, runpy, sys; kernel = ctypes.windll.kernel32; mode = ctypes.c_ulong(); "
        "show = lambda: print('selects', kernel.GetConsoleMode(kernel.GetStdHandle(-10), ctypes.byref(mode)), "
        "bool(mode.value & 64)); deaf = runpy.run_path(sys.argv[1])['deaf_to_clicks'](); "
        "show(); deaf.__enter__(); show(); deaf.__exit__(None, None, None); show()"
    )
    python = launcher.with_name("python")
    with windows.console(python / "python.exe", "-c", program, python / "launch.py") as console:
        console.wait_for(r"selects 1 True\s+selects 1 False\s+selects 1 True")
        assert console.status() == 0


def test_the_module_is_installed_where_foundry_keeps_its_data(windows, launcher, foundry):
    status, output = windows.piped(launcher, "install-module")
    assert status == 0, output
    # These are the files that the stand-in loads.
    assert contents(foundry / "Data") == {
        f"modules/stealth-bridge/{name}": data for name, data in module_files().items()
    }
    (foundry / "Data").chmod(0o555)
    status, output = windows.piped(launcher, "install-module")
    (foundry / "Data").chmod(0o755)
    assert (status, windows.name(foundry) in output) == (2, True), output


@contextmanager
def read_only(top):
    folders = [top, *filter(Path.is_dir, top.rglob("*"))]
    for each in folders:
        each.chmod(0o555)
    try:
        yield
    finally:
        for each in folders:
            each.chmod(0o755)


@pytest.fixture
async def browser():
    async with async_playwright() as playwright:
        chromium = await launch(playwright)
        yield chromium
        await chromium.close()


@pytest.fixture
async def world(browser, usual_port):
    made = World(browser, f"ws://127.0.0.1:{usual_port}")
    yield made
    errors = made.unexpected_errors()
    await made.close()
    assert not errors


async def double_click_opens(windows, browser, earlier):
    """Follows the address that Windows was given, in a browser that has never been there."""
    await until(lambda: len(windows.visits()) > earlier, "the browser to be opened", PATIENCE)
    page = await browser.new_page(locale="ru")
    page.set_default_timeout(PATIENCE * 1000)
    assert (await page.goto(windows.visits()[earlier])).ok
    return page


async def test_a_goblin_hides_and_a_newer_folder_keeps_the_pairing(
    windows, download, launcher, foundry, browser, world
):
    (windows.app_data / "stealth-bridge/pairings.json").unlink(missing_ok=True)
    world.scene(light="dark")
    ranger = world.token("Ranger", (4, 4), owner="ann", vision=60, system=dnd5e(wis=18, perception=1, darkvision=60))
    world.token("Fighter", (4, 6), owner="bob", vision=60, system=dnd5e(wis=10, darkvision=60))
    goblin = world.token("Goblin", (9, 5), system=dnd5e(dex=14), hidden=True)
    visits = len(windows.visits())

    with windows.console(launcher) as first:
        page = await double_click_opens(windows, browser, visits)
        await page.click("#install")
        await page.wait_for_selector("#module.done")
        assert contents(foundry / "Data/modules/stealth-bridge") == module_files()
        code = CODE.match(await (await page.wait_for_selector("#code")).inner_text())[1]
        await asyncio.to_thread(first.wait_for, f"введите в чате.*{code}")
        gm, ann, bob = await world.join("gm"), await world.join("ann"), await world.join("bob")
        await pair(gm, SimpleNamespace(next_code=lambda: asyncio.sleep(0, code)))

        # Stealth 11 + 2 = 13 lies between the fighter's passive 10 and the ranger's 16.
        await gm.queue_dice(11)
        await gm.select(goblin)
        await gm.chat("/stealth hide")
        await gm.wait_for_chat("Goblin (Stealth 13)")
        await gm.update(goblin, {"hidden": False})
        await ann.wait_until_drawn(goblin)
        await world.settle()
        assert (await world.flags(goblin))["seenBy"]["states"] == {ranger: "observed"}
        assert await bob.sightings(goblin) == []

        with windows.console(launcher) as second:
            assert await asyncio.to_thread(second.status) == 0, second.text
            assert "--port" not in second.text
        page = await double_click_opens(windows, browser, visits + 1)
        await page.wait_for_selector("#map")
        assert f"stealth-bridge {VERSION}" in first.text
        assert "Traceback" not in first.text
    await reach(gm, "down")

    kernel = compiled(windows)
    with unpacking(download, windows.drive / "Program Files" / "Новая версия") as newer, read_only(newer.parent):
        with windows.console(newer) as console:
            await asyncio.to_thread(console.wait_for, CODE)
            await reach(gm, "leading")
            await gm.chat("/stealth recheck")
            await gm.wait_for_chat("Nothing changed")
        assert compiled(windows) == kernel
        assert set(contents(newer.parent)) == set(download.namelist()), "Python could write its bytecode there"
    await reach(gm, "down")

    # Without the launcher, since Wine's cmd does not wait for its program after Ctrl-C, and takes the console along.
    python = launcher.with_name("python")
    with windows.console(python / "python.exe", "-I", python / "launch.py") as console:
        await asyncio.to_thread(console.wait_for, CODE)
        await reach(gm, "leading")
        console.press("\x03")
        assert await asyncio.to_thread(console.status) == 0, console.text
        assert console.text.endswith("Служба остановлена.\n")
