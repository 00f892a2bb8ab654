"""The release files, built by the real script."""

import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from bridge import VERSION
from bridge.net import module_package

ROOT = Path(__file__).resolve().parents[2]
URL = "https://example.org/stealth/1"


def run(*command, **options):
    return subprocess.run([sys.executable, *command], capture_output=True, encoding="utf-8", check=False, **options)


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    done = run(ROOT / "scripts" / "release.py", "--url", f"{URL}/", "--out", folder, cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder


def test_the_manifest_names_the_zip_which_holds_every_file_that_it_lists(release):
    manifest = json.loads((release / "module.json").read_bytes())
    assert (manifest["manifest"], manifest["download"]) == (f"{URL}/module.json", f"{URL}/module.zip")
    assert manifest["version"] == VERSION
    with zipfile.ZipFile(release / "module.zip") as archive:
        assert json.loads(archive.read("module.json")) == manifest
        listed = {*manifest["esmodules"], *manifest["styles"], *(each["path"] for each in manifest["languages"])}
        assert listed < set(archive.namelist())


def test_every_file_has_its_checksum(release):
    listed = dict(line.split("  ")[::-1] for line in (release / "SHA256SUMS").read_text().splitlines())
    files = files_in(release) - {"SHA256SUMS"}
    assert listed == {name: hashlib.sha256((release / name).read_bytes()).hexdigest() for name in files}


def test_the_windows_download_has_a_pin_for_every_dependency():
    lines = (ROOT / "scripts/windows/wheel-pins.txt").read_text().splitlines()[1:]
    pins = dict(line.split()[0].lower().split("==") for line in lines)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for needed in map(Requirement, project["dependencies"]):
        if not needed.marker or needed.marker.evaluate({"sys_platform": "win32", "platform_machine": "AMD64"}):
            is_pinned = needed.name in pins and pins[needed.name] in needed.specifier
            assert is_pinned, f"For {needed}, run scripts/windows_pins.py"


def test_the_zip_depends_on_nothing_but_the_modules_content(tmp_path, monkeypatch):
    copy = shutil.copytree(ROOT / "foundry-module", tmp_path / "module")
    monkeypatch.setattr(module_package, "MODULE_FOLDER", copy)
    first = module_package.zipped(URL)
    assert set(zipfile.ZipFile(io.BytesIO(first)).namelist()) == files_in(copy)
    os.utime(copy / "stealth-bridge.mjs", (10**9, 10**9))
    (copy / "stealth-bridge.mjs").chmod(0o700)
    (copy / ".DS_Store").write_text("litter")
    assert module_package.zipped(URL) == first


def test_the_wheel_installs_and_runs_from_another_folder_with_the_module_inside(release, tmp_path):
    site, foundry = tmp_path / "site", tmp_path / "foundry"
    foundry.mkdir()
    wheel = release / f"stealth_bridge-{VERSION}-py3-none-any.whl"
    installed = run("-m", "pip", "install", "--no-deps", "--no-index", "--target", site, wheel)
    assert installed.returncode == 0, installed.stderr
    assert [path.stem for path in (site / "bin").iterdir()] == ["stealth-bridge"]

    elsewhere = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}
    folders = run("-c", "import bridge as p, rules; print(p.MODULE_FOLDER); print(rules.__file__)", **elsewhere)
    assert [Path(line).is_relative_to(site) for line in folders.stdout.splitlines()] == [True, True]
    done = run("-m", "bridge", "--language", "ru", "install-module", "--data-path", foundry, **elsewhere)
    assert (done.returncode, "Модуль" in done.stdout) == (0, True), done.stderr
    with zipfile.ZipFile(release / "module.zip") as archive:
        assert files_in(foundry / "Data" / "modules" / "stealth-bridge") == set(archive.namelist())
    pages = {name for name in files_in(ROOT / "bridge") if name.endswith((".html", ".mjs", ".css"))}
    assert pages <= files_in(site / "bridge")


def test_an_address_that_foundry_could_not_fetch_builds_nothing(tmp_path):
    done = run(ROOT / "scripts" / "release.py", "--url", "example.org/stealth", "--out", tmp_path)
    assert (done.returncode, "--url must be" in done.stderr, files_in(tmp_path)) == (2, True, set())
