"""A file that is being imported, as bytes, text or JSON, within the limits on its size."""

import json
import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from string import capwords
from typing import Any, BinaryIO

from locations.errors import InvalidInput
from locations.tree.fields import MAX_NAME, UNSTORABLE

MAX_BYTES = 64 * 2**20
MAX_JSON_VALUES = 6_000_000
"""Counted as commas and brackets. It keeps a parsed document under about 800 MB."""

_AZGAAR_MESH = re.compile(r'(,"p":\[[-.,\de]*+\])?,"v":\[[-,\d]*+\],"c":\[[-,\d]*+\]')
"""The corners and neighbours of Azgaar's cells. They are most of a large export, and nothing reads them."""
_CODE_FENCE = re.compile(r"\s*```\w* *(?=[\r\n])")
_STARTS_AS_JSON = re.compile(r'\s*(\{|\[\s*([\[\]{"\d]|$))')


@dataclass(frozen=True)
class Source:
    """What a reader is given."""

    content: bytes
    title: str = ""
    """The file's name without its suffix, if it has one."""
    scale: str | None = None
    encoding: str | None = None

    @cached_property
    def text(self) -> str:
        encoding = self.encoding or "utf-8"
        try:
            text = self.content.decode(encoding).removeprefix("\ufeff")
        except UnicodeError:
            raise InvalidInput(
                f"The file is neither a PNG, JPEG or WebP picture nor {encoding} text. Save a spreadsheet as"
                ' "CSV UTF-8", or name its encoding with --encoding, such as cp1252 or utf-16.'
            ) from None
        except (LookupError, TypeError, ValueError):
            raise InvalidInput(f"There is no text encoding {encoding!r}. Try cp1252 or utf-16.") from None
        if fence := _CODE_FENCE.match(text):  # It was copied out of a Markdown page.
            return text[fence.end() :].rstrip().removesuffix("```")
        return text

    @cached_property
    def json(self) -> Any:
        """The parsed object or array, or None if the text does not start as one."""
        if not _STARTS_AS_JSON.match(self.text):
            return None
        text = self.text
        if _values_in(text) > MAX_JSON_VALUES and text.startswith('{"info":'):
            text = _AZGAAR_MESH.sub("", text)
        if _values_in(text) > MAX_JSON_VALUES:
            raise InvalidInput(f"The JSON has more than the limit of {MAX_JSON_VALUES:,} values.")
        try:
            return json.loads(text)
        except json.JSONDecodeError as error:
            where = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
            raise InvalidInput(f"The file is cut off or is not valid JSON: {where}.") from None
        except (ValueError, RecursionError):
            raise InvalidInput("The JSON is nested too deep, or holds a number that is too long.") from None

    def release(self) -> None:
        """Frees the text and the parsed JSON, which take many times the file's size."""
        for name in ("text", "json"):
            vars(self).pop(name, None)

    def has_keys(self, *keys: str) -> bool:
        """Whether it is a JSON object with all of these keys."""
        return isinstance(self.json, dict) and self.json.keys() >= set(keys)


def _values_in(text: str) -> int:
    return sum(map(text.count, ",[]{}"))


def read_source(file: BinaryIO, scale: str | None, encoding: str | None) -> Source:
    content = bytearray()
    while len(content) <= MAX_BYTES and (chunk := file.read(1 << 20)):
        if isinstance(chunk, str):
            raise InvalidInput('Open the file in binary mode, "rb".')
        content += chunk
    if len(content) > MAX_BYTES:
        raise InvalidInput(f"The file is larger than the limit of {MAX_BYTES:,} bytes.")
    if not content:
        raise InvalidInput("The file is empty.")
    path = getattr(file, "name", None)
    stem = PurePath(path).stem.replace("_", " ") if isinstance(path, str | os.PathLike) else ""
    title = one_line(capwords(stem) if stem.islower() else stem)
    return Source(bytes(content), title, scale, encoding)


def one_line(text: str) -> str:
    """The text as a name: on one line, without control characters, and cut to the limit."""
    return " ".join(re.sub("[\x00-\x1f\x7f-\x9f]", " ", UNSTORABLE.sub("\ufffd", text)).split())[
        :MAX_NAME
    ].strip()
