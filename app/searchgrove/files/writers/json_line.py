"""Writing our own JSON, one line to a tree."""

import json
import re
from typing import Any

from searchgrove.files.serialisation import tree_to_json
from searchgrove.model import TopicTree

# JSON allows these bare, but they could steer a terminal, split the line or fail to encode.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def json_tree(tree: TopicTree) -> bytes:
    return json_line(tree_to_json(tree))


def json_line(value: Any) -> bytes:
    return (_UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False)) + "\n").encode()
