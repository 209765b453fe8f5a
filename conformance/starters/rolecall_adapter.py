"""A rolecall adapter for the catalog profile. Replace load_catalog with a call to your host's loader.

rolecall's docs/adapters.md has the protocol.
"""

import json
import re
import sys
from pathlib import Path

GREETING = {"protocol": 1, "name": "my-host", "version": "0.1.0", "profiles": ["catalog"]}
KEYS = ("name", "description", "tools")
folders = {}


def unquote(value):
    if value.startswith('"'):
        return json.loads(value)
    if len(value) > 1 and value[0] == value[-1] == "'":
        return value[1:-1].replace("''", "'")
    return value


def read_role(path, fields):
    """Reads one-line `key: value` pairs into `fields`. It refuses other YAML: a guess could widen a tool limit."""
    frontmatter = re.match(r"---\n(.*?)\n---(\n|$)", path.read_text(encoding="utf-8-sig"), re.DOTALL)
    if not frontmatter:
        raise ValueError("it does not start with frontmatter between two --- lines")
    for line in frontmatter[1].split("\n"):
        if not line.strip() or line.startswith("#"):
            continue
        key, _, value = line.partition(":")
        if key not in KEYS or key in fields or not value.strip():
            raise ValueError(f"cannot read {line!r}: give each of {', '.join(KEYS)} once, on one line")
        fields[key] = unquote(value.strip())
    if "name" not in fields:
        raise ValueError("it has no name")
    tools = None
    if fields.get("tools", "all") not in ("all", "*"):
        tools = [tool.strip() for tool in fields["tools"].split(",") if tool.strip()]
        if not all(re.fullmatch(r"[\w-]+", tool) for tool in tools):
            raise ValueError("tools must be names and commas")
    return {"name": fields["name"], "description": fields.get("description"), "tools": tools}


def load_catalog(agent_dir, cwd):
    roles, diagnostics = {}, []
    for source, folder in (("user", agent_dir / "agents"), ("project", cwd / ".pi" / "agents")):
        for path in sorted(folder.glob("*.md")):
            fields = {}
            try:
                role = read_role(path, fields)
            except (OSError, ValueError) as problem:
                diagnostics.append({"file": str(path), "message": str(problem)})
                # An override that cannot be read must not leave a wider role of its name in force.
                name = fields.get("name", path.stem)
                if name in roles and roles[name]["source"] != source:
                    del roles[name]
                continue
            earlier = roles.get(role["name"])
            if earlier and earlier["source"] == source:
                diagnostics.append({"file": str(path), "message": f"{path} repeats the name in {earlier['path']}"})
            roles[role["name"]] = {**role, "source": source, "path": str(path)}
    return {"roles": list(roles.values()), "diagnostics": diagnostics}


def answer(op, given):
    if op == "hello":
        return {"output": GREETING}
    if op == "begin":
        folders.update(given)
        return {"output": {}}
    if op == "list":
        return {"output": load_catalog(Path(folders["agentDir"]), Path(folders["cwd"]))}
    return {"unsupported": f"{op} is not implemented"}


for line in sys.stdin.buffer:
    request = json.loads(line)
    try:
        reply = answer(request["op"], request["input"])
    except Exception as problem:
        reply = {"error": repr(problem)}
    print(json.dumps({"id": request["id"], **reply}), flush=True)
