"""Puts many generated modules under one root, since Terraform's cost is for each command."""

import json
import re
import shutil
import subprocess

MOTO_PROVIDER = """
provider "aws" {
  region                  = "us-east-1"
  skip_metadata_api_check = true
  s3_use_path_style       = true
  max_retries             = 1
}
"""

MOTO_TYPES = re.compile(
    r"terraform_data|aws_(caller_identity|region|partition|s3_bucket|scheduler_schedule"
    r"|iam_(role|policy|role_policy|role_policy_attachment)|glue_catalog_(database|table)"
    r"|lakeformation_(resource|permissions)|datapipeline_pipeline(_definition)?)"
)
BLOCK = re.compile(r'(?ms)^(\w+)(?: "([^"]+)")?(?: "([^"]+)")? \{(?:\}|$.*?^\})$')


def modules(environment):
    """Each folder of the environment that holds a module."""
    return sorted({file.parent for file in environment.path.rglob("*.tf")})


def blocks(module):
    """The top-level blocks, as matches of kind, first label and second label."""
    text = "\n".join(file.read_text(encoding="utf-8") for file in sorted(module.glob("*.tf")))
    return list(BLOCK.finditer(text))


def address(block):
    kind, first, second = block.groups()
    return {"resource": f"{first}.{second}", "data": f"data.{first}.{second}"}.get(kind)


def moto_supports(block):
    if not address(block):
        return True
    # Reading a grant on columns back from moto times out.
    return MOTO_TYPES.fullmatch(block[2]) and "table_with_columns" not in block[0]


def for_moto(module):
    """The module's blocks, less those that moto cannot apply and those that refer to them."""
    kept = blocks(module)
    dropped = [block for block in kept if not moto_supports(block)]
    while dropped:
        kept = [block for block in kept if block not in dropped]
        names = [re.escape(address(block)) for block in dropped if address(block)]
        for block in dropped:
            if block[1] == "locals":
                names += [rf"local\.{name}" for name in re.findall(r"(?m)^  (\w+) +=", block[0])]
        dropped = [b for b in kept if any(re.search(rf"\b{name}(?![\w-])", b[0]) for name in names)]
    return kept


def owned_names(module_blocks):
    """What two modules in one account must not both create."""
    return {
        (block[2], name)
        for block in module_blocks
        if block[1] == "resource" and block[2] != "aws_glue_catalog_table"
        for name in re.findall(r"(?m)^  (?:name|bucket|arn) += (.*)", block[0])
    }


def inputs(module_blocks):
    """Turns the schedules on, and gives a value to each variable that has no default."""
    values = {}
    for block in module_blocks:
        if block[1] != "variable":
            continue
        if block[2] == "activate":
            values[block[2]] = True
        elif not re.search(r"(?m)^  default +=", block[0]):
            values[block[2]] = "2030-01-01" if "start" in block[2] else "Example-1"
    return values


class Root:
    def __init__(self, folder):
        self.folder = folder
        self.environments = []
        folder.mkdir()

    def add(self, name, module, module_blocks=None):
        """Copies a module whole, or with only the given blocks."""
        copy = self.folder / name / module.name
        shutil.copytree(module.parent, copy.parent)
        if module_blocks:
            for file in copy.glob("*.tf"):
                file.unlink()
            text = "\n\n".join(block[0] for block in module_blocks)
            (copy / "main.tf").write_text(text + "\n", encoding="utf-8")
        call = {"source": f"./{name}/{module.name}", **inputs(blocks(copy))}
        (self.folder / f"{name}.tf.json").write_text(json.dumps({"module": {name: call}}))

    def add_for_moto(self, environments):
        """Adds each environment that creates nothing which an earlier one does."""
        (self.folder / "provider.tf").write_text(MOTO_PROVIDER)
        taken = set()
        for environment in environments:
            module = environment.path / "terraform"
            kept = for_moto(module)
            names = owned_names(kept)
            if names and environment.manifest["region"] == "us-east-1" and not names & taken:
                taken |= names
                self.add(str(environment), module, kept)
                self.environments.append(environment)

    def run(self, *arguments):
        return subprocess.run(
            ["terraform", *arguments, "-no-color"],
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def succeed(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode == 0, done.stdout[-6000:]
        return done.stdout
