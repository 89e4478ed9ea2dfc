"""Environments whose steps a test writes itself, around the generated runner."""

import json
import shutil

from support.environments import Environment, example


def environment(folder, *steps, **members):
    """A step's "text" becomes its file."""
    source = example("dev").path
    shutil.copytree(source / "apply", folder / "apply", dirs_exist_ok=True)
    shutil.copy(source / "apply.sh", folder)
    listed = []
    for step in steps:
        run = "on-request" if "job" in step else "by-ledger" if "ledger" in step else "always"
        entry = {"title": f"Do {step['id']}", "run": run, **step}
        if "text" in entry:
            entry["file"] = f"{step['id']}.txt"
            (folder / entry["file"]).write_text(entry.pop("text"), encoding="utf-8")
        listed.append(entry)
    manifest = {
        "version": 1,
        "prefix": "acme-prod",
        "account": "123456789012",
        "region": "us-east-1",
        "redshift": {"workgroup": "analytics", "database": "dev"},
        "athena": {"workgroup": "primary", "results": "s3://acme-results/"},
        "steps": listed,
    }
    (folder / "steps.json").write_text(json.dumps(manifest | members))
    return Environment(folder)


def sql(name, *statements, transaction="one", **members):
    text = "-- A header.\n" + "\n".join(f"{statement};\n" for statement in statements)
    return {"id": name, "engine": "redshift", "transaction": transaction, "text": text, **members}


def athena(name, statement, **members):
    return sql(name, statement, transaction="none", engine="athena", **members)


def api(name, command, request, **members):
    text = json.dumps(request, ensure_ascii=False)
    return {"id": name, "engine": "aws", "command": command.split(), "text": text, **members}


def creates(name, *hashes, **members):
    return {"object": name, "creates": hashes, **members}


def change(name, number, digest, part=1, parts=1):
    return {"object": name, "change": number, "hash": digest, "part": part, "parts": parts}
