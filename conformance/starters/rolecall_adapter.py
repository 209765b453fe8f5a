"""A rolecall adapter for the catalog profile. rolecall's docs/adapters.md has the protocol.

Replace load_roles with a call to your host's own loader.
"""

import json
import re
import sys
from pathlib import Path

FIELD = re.compile(r"(name|description|tools): +([^\s\"'\[{|>].*)")


def read_role(path: Path, fields: dict) -> str:
    """Fill `fields` from plain `key: value` lines, refuse any other line, and return the body."""
    first, *lines = path.read_text(encoding="utf-8-sig").split("\n")
    if first != "---" or "---" not in lines:
        raise ValueError('it needs frontmatter between two "---" lines')
    end = lines.index("---")
    for line in lines[:end]:
        if line.startswith("#") or not line.strip():
            continue
        match = FIELD.fullmatch(line)
        if not match or match[1] in fields:
            raise ValueError(f"write name, description and tools once each, as plain text, and not: {line}")
        fields[match[1]] = match[2].strip()
    return "\n".join(lines[end + 1 :]).strip()


def tools_of(value):
    """None means no limit."""
    if value in (None, "all", "*"):
        return None
    names = [] if value == "none" else [name.strip() for name in value.split(",")]
    if not all(re.fullmatch(r"[\w-]+", name) for name in names):
        raise ValueError("tools must be names and commas")
    return names


def load_roles(layers: dict) -> dict:
    """A later layer wins. A refused file takes its name away, as the role below may have more tools."""
    roles, diagnostics = {}, []
    for source, folder in layers.items():
        paths_by_name = {}
        for path in sorted(folder.iterdir()) if folder.is_dir() else []:
            if path.suffix != ".md":
                continue
            fields = {}
            try:
                prompt = read_role(path, fields)
                name = fields.get("name", path.stem)
                if name in paths_by_name:
                    raise ValueError(f"{paths_by_name[name]} has the same name")
                roles[name] = {
                    "name": name,
                    "description": fields.get("description"),
                    "tools": tools_of(fields.get("tools")),
                    "source": source,
                    "path": str(path),
                    "prompt": prompt,
                }
            except (OSError, ValueError) as error:
                name = fields.get("name", path.stem)
                roles.pop(name, None)
                diagnostics.append({"file": str(path), "message": f"{path}: {error}"})
            paths_by_name[name] = path
    return {"roles": list(roles.values()), "diagnostics": diagnostics}


class Adapter:
    """One method for each operation."""

    def hello(self, _given):
        return {"protocol": 1, "name": "my-host", "version": "0.1.0", "profiles": ["catalog"]}

    def begin(self, given):
        self.layers = {"user": Path(given["agentDir"], "agents"), "project": Path(given["cwd"], ".pi", "agents")}
        return {}

    def list(self, _given):
        return load_roles(self.layers)


def main() -> None:
    adapter = Adapter()
    # As bytes, so that the locale's encoding does not matter.
    for line in sys.stdin.buffer:
        request = json.loads(line)
        operation = getattr(adapter, request["op"], None)
        try:
            answer = {"output": operation(request["input"])} if operation else {"unsupported": "not written yet"}
        except Exception as error:
            answer = {"error": repr(error)}
        print(json.dumps({"id": request["id"], **answer}), flush=True)


if __name__ == "__main__":
    main()
