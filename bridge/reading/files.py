"""Finds the scenes in a file, however it was saved."""

import json
import re
from typing import Any, NoReturn

from bridge.errors import InputError, LimitError
from bridge.limits import MAX_FILE_BYTES, MAX_FILE_VALUES, MAX_NESTING
from bridge.reading.fields import let_others_run, text
from bridge.reading.scene_reader import Reading, read_scene
from bridge.reading.surrogates import with_question_marks
from bridge.reading.universal_vtt import as_scene, is_universal_vtt
from rules.model.lines import say

_VALUE_START = re.compile(r"[^\s\ufeff\x1a]")  # a BOM can come twice, and DOS tools end a file with Ctrl-Z
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_OPEN_END = re.compile(r"[\w.+\\-]{0,6}\s*")  # what is left of a word, a number or an escape


def read_scene_file(data: bytes) -> list[Reading]:
    """Reads every scene in a file: at least one, or raises `InputError`."""
    return [read_scene(document) for document in scene_documents(data)]


def scene_documents(data: bytes) -> list[dict[str, Any]]:
    """The scenes of an export, an Adventure, a JSON array, a NeDB pack or a Universal VTT map, in Foundry's shape."""
    values = _values(with_question_marks(_decoded(data)))
    _check_nesting(values)
    if len(values) > 1:
        values = _last_versions(values)
    documents = [each for value in values for each in _dicts(value if isinstance(value, list) else [value])]
    scenes = [scene for document in documents for scene in _scenes_in(document)]
    if scenes:
        return scenes
    if any("prototypeToken" in each or ("items" in each and "type" in each) for each in documents):
        raise InputError(say("reading.file.actor"))
    raise InputError(say("reading.file.noScene"))


def _decoded(data: bytes) -> str:
    if len(data) > MAX_FILE_BYTES:
        raise LimitError(say("reading.file.tooLarge", limit=MAX_FILE_BYTES // 2**20))
    encoding = json.detect_encoding(data)
    start = data[:1024].decode(encoding, errors="replace")
    if _CONTROL.search(start) or (start.lstrip()[:1] not in "{[" and "\ufffd" in start):
        raise InputError(say("reading.file.binary"))
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        is_cut = error.reason in ("unexpected end of data", "truncated data")
        raise InputError(say("reading.file.truncated" if is_cut else "reading.file.encoding")) from None


def _refuse_constant(name: str) -> NoReturn:
    raise InputError(say("reading.file.notFinite", value=name))


def _values(source: str) -> list[object]:
    """The JSON values in the text: a NeDB pack has one on each line."""
    # Parsed values take far more memory than their text, so they are counted first.
    if sum(map(source.count, ",[{\n")) > MAX_FILE_VALUES:
        raise LimitError(say("reading.file.tooManyValues", limit=MAX_FILE_VALUES))
    decoder = json.JSONDecoder(parse_constant=_refuse_constant, object_hook=let_others_run)
    values: list[object] = []
    position = 0
    try:
        while start := _VALUE_START.search(source, position):
            if start[0] not in "{[":
                raise json.JSONDecodeError("Expecting a document", source, start.start())
            value, position = decoder.raw_decode(source, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        if error.msg == "Expecting a document" and not values:
            raise InputError(say("reading.file.wrongStart")) from None
        is_open = error.msg != "Expecting a document" and _OPEN_END.fullmatch(source, error.pos)
        if is_open or error.msg.startswith("Unterminated string"):
            raise InputError(say("reading.file.truncated")) from None
        raise InputError(say("reading.file.notJson", line=error.lineno, column=error.colno)) from None
    except RecursionError:
        raise LimitError(say("reading.file.tooDeep", limit=MAX_NESTING)) from None
    except ValueError:  # Python refuses a whole number of thousands of digits
        raise InputError(say("reading.file.longNumber")) from None
    if not values:
        raise InputError(say("reading.file.empty"))
    return values


def _check_nesting(layer: list[Any]) -> None:
    for _ in range(MAX_NESTING):
        layer = [
            child
            for parent in layer
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) in (dict, list)
        ]
    if layer:
        raise LimitError(say("reading.file.tooDeep", limit=MAX_NESTING))


def _last_versions(lines: list[object]) -> list[object]:
    """A NeDB pack keeps its history: a later line replaces or deletes the document with its id."""
    current: dict[str | int, object] = {}
    for number, line in enumerate(lines):
        fields = line if isinstance(line, dict) else {}
        key = text(fields.get("_id")) or number
        if fields.get("$$deleted"):
            current.pop(key, None)
        else:
            current[key] = line
    return list(current.values())


def _dicts(values: list[object]) -> list[dict[str, Any]]:
    return [value for value in values if isinstance(value, dict)]


def _scenes_in(document: dict[str, Any]) -> list[dict[str, Any]]:
    if is_universal_vtt(document):
        return [as_scene(document)]
    if isinstance(document.get("scenes"), list):  # an Adventure
        return [scene for scene in _dicts(document["scenes"]) if _is_scene(scene)]
    return [document] if _is_scene(document) else []


def _is_scene(document: dict[str, Any]) -> bool:
    has_parts = any(isinstance(document.get(key), list) for key in ("walls", "tokens", "lights"))
    return has_parts or ("grid" in document and "width" in document)
