"""Runs Athena's statements on Trino, whose hive and iceberg catalogs stand in for Athena's."""

import csv
import re

from support.environments import fill, statements

TYPES = {"string": "varchar", "int": "integer", "long": "bigint", "float": "real"}
TYPES |= {"binary": "varbinary", "timestamptz": "timestamp(6) with time zone"}


def translate(sql):
    sql = re.sub(r'"s3tablescatalog/[^"]+"', '"iceberg"', sql)
    return sql.replace('"awsdatacatalog"', '"hive"')


def hive_type(text):
    text = re.sub(
        r"`(\w+)`:|[a-z]+", lambda m: f'"{m[1]}" ' if m[1] else TYPES.get(m[0], m[0]), text
    )
    return text.replace("struct<", "row<").replace("<", "(").replace(">", ")")


def iceberg_type(kind):
    if isinstance(kind, str):
        return "timestamp(6)" if kind == "timestamp" else TYPES.get(kind, kind)
    if kind["type"] == "list":
        return f"array({iceberg_type(kind['element'])})"
    if kind["type"] == "map":
        return f"map({iceberg_type(kind['key'])}, {iceberg_type(kind['value'])})"
    return f"row({iceberg_columns(kind['fields'])})"


def iceberg_columns(fields):
    return ", ".join(f'"{field["name"]}" {iceberg_type(field["type"])}' for field in fields)


def array(items):
    return "ARRAY[" + ", ".join(f"'{item}'" for item in items) + "]"


class Athena:
    """One generated environment, with `folder` in place of its bucket."""

    def __init__(self, trino, environment, folder):
        self.trino, self.environment, self.folder = trino, environment, folder

    def rows(self, sql):
        return self.trino.rows(translate(sql), catalog="hive")

    def local(self, text):
        return re.sub(r"s3://[^/]+", f"file://{self.folder}", text)

    def create_files_table(self, dataset):
        """Makes the table that the generated Hive DDL describes."""
        ddl = self.environment.text(f"athena/tables/{dataset}.sql")
        database, table = re.search(r"EXISTS `(\w+)`.`(\w+)`", ddl).groups()
        keys = re.search(r"PARTITIONED BY \((.*)\)", ddl)
        keys = re.findall(r"`(\w+)` (\w+)", keys[1]) if keys else []
        columns = re.findall(r"(?m)^  `(\w+)` (\S+?),?(?: COMMENT .*)?$", ddl) + keys
        location = self.local(re.search(r"LOCATION '(.*)'", ddl)[1])
        (self.folder / location.removeprefix(f"file://{self.folder}/")).mkdir(
            parents=True, exist_ok=True
        )
        found = dict(re.findall(r"'([\w.]+)' = '([^']*)'", ddl))
        kind = "CSV" if "separatorChar" in found else "TEXTFILE" if "field.delim" in found else None
        kind = kind or {"json": "OPENX_JSON", "parquet": "PARQUET"}[found["classification"]]
        settings = [f"format = '{kind}'", f"external_location = '{location}'"]
        settings += [f"partitioned_by = {array(key for key, _ in keys)}"] if keys else []
        settings += ["skip_header_line_count = 1"] if "skip.header.line.count" in found else []
        for ours, theirs in [
            ("separatorChar", "csv_separator"),
            ("escapeChar", "csv_escape"),
            ("field.delim", "textfile_field_separator"),
        ]:
            if ours in found:
                settings.append(f"{theirs} = '{found[ours].encode().decode('unicode_escape')}'")
        definitions = ", ".join(f'"{name}" {hive_type(kind)}' for name, kind in columns)
        self.rows(f"CREATE SCHEMA IF NOT EXISTS hive.{database}")
        self.rows(
            f"CREATE TABLE hive.{database}.{table} ({definitions}) WITH ({', '.join(settings)})"
        )

    def create_iceberg_table(self, dataset):
        """Makes the table that the generated CreateTable input describes."""
        request = self.environment.json(f"s3tables/{dataset}/table.json")
        metadata = request["metadata"]["iceberg"]
        fields = metadata["schemaV2"]["fields"]
        names = {field["id"]: field["name"] for field in fields}
        partitioning = []
        for field in metadata.get("partitionSpec", {"fields": []})["fields"]:
            transform, *number = re.findall(r"\w+", field["transform"])
            arguments = ", ".join([names[field["sourceId"]], *number])
            partitioning.append(
                arguments if transform == "identity" else f"{transform}({arguments})"
            )
        self.rows(f"CREATE SCHEMA IF NOT EXISTS iceberg.{request['namespace']}")
        self.rows(
            f"CREATE TABLE iceberg.{request['namespace']}.{request['name']} ({iceberg_columns(fields)})"
            + (f" WITH (partitioning = {array(partitioning)})" if partitioning else "")
        )

    def run(self, file, first="2026-01-01", last="2026-01-31"):
        (statement,) = statements(fill(self.environment.text(file), first, last))
        repair = re.fullmatch(r"MSCK REPAIR TABLE `(\w+)`.`(\w+)`", statement)
        if repair:
            statement = (
                f"CALL hive.system.sync_partition_metadata('{repair[1]}', '{repair[2]}', 'ADD')"
            )
        return self.rows(self.local(statement))

    def backfill(self, name):
        """Runs what the backfill needs, and then each line of its batches.csv."""
        for need in self.environment.steps(job=name)[0].get("needs", []):
            self.run(self.environment.step(need)["file"])
        folder = f"athena/backfills/{name}/"
        for batch in csv.DictReader(self.environment.text(folder + "batches.csv").splitlines()):
            self.run(folder + batch["file"], *filter(None, (batch["from"], batch["to"])))
