"""Serves generated tables to Trino, and says what it should read from them."""

import base64
import math
import struct
from datetime import UTC, datetime
from decimal import Decimal
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.parquet as pq

from support.glue import GlueTable


def data_files(sample):
    files = [sample] if sample.is_file() else sorted(sample.rglob("*"))
    return [file for file in files if file.is_file() and not file.name.startswith(("_", "."))]


def as_trino_sends(value, arrow_type):
    """A value of pyarrow's, as it is in Trino's JSON."""
    if value is None:
        return None
    if isinstance(arrow_type, pa.BaseExtensionType):
        return as_trino_sends(getattr(value, "bytes", value), arrow_type.storage_type)
    if pa.types.is_map(arrow_type):
        return {str(key): as_trino_sends(item, arrow_type.item_type) for key, item in value}
    if pa.types.is_struct(arrow_type):
        return [as_trino_sends(value[field.name], field.type) for field in arrow_type]
    if isinstance(value, list):
        return [as_trino_sends(item, arrow_type.value_type) for item in value]
    if pa.types.is_float16(arrow_type):
        value = struct.pack("<e", value)
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    if isinstance(value, datetime):
        moment = value.astimezone(UTC).replace(tzinfo=None) if value.tzinfo else value
        return moment.isoformat(" ", "microseconds")
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, float) and not math.isfinite(value):
        return {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}[str(value)]
    return value.isoformat() if pa.types.is_date(arrow_type) else value


def values(column, glue_type):
    if pa.types.is_temporal(column.type) and glue_type == "bigint":
        # Athena has no such type, so the table shows the count that the file holds.
        column = column.cast(pa.int64())
    elif pa.types.is_timestamp(column.type):
        column = column.cast(pa.timestamp("us", column.type.tz), safe=False)
    return [as_trino_sends(value, column.type) for value in column.to_pylist()]


def pyarrow_rows(sample, table):
    """The table's columns by name, then its partition keys from key=value folders."""
    rows = []
    for file in data_files(sample):
        parquet = pq.ParquetFile(file)
        names = {name.lower(): name for name in parquet.schema_arrow.names}
        assert table.columns.keys() & names.keys(), "The table names no column of the file."
        data = parquet.read([names[name] for name in table.columns if name in names])
        columns = [
            values(data[names[name]], glue_type) if name in names else [None] * data.num_rows
            for name, glue_type in table.columns.items()
        ]
        folders = [unquote(part.partition("=")[2]) for part in file.relative_to(sample).parts[:-1]]
        keys = [None if value == "__HIVE_DEFAULT_PARTITION__" else value for value in folders]
        rows += [(*row, *keys) for row in zip(*columns)]
    return sorted(rows, key=repr)


class Lake:
    def __init__(self, moto, trino, database):
        self.s3, self.glue, self.trino, self.database = moto("s3"), moto("glue"), trino, database
        self.glue.create_database(DatabaseInput={"Name": database})
        trino.rows(f"CREATE SCHEMA hive.{database}")

    def upload(self, sample, location):
        """Every file, hidden ones too."""
        bucket, _, prefix = location.removeprefix("s3://").partition("/")
        self.s3.create_bucket(Bucket=bucket)
        for file in (
            [sample] if sample.is_file() else filter(lambda f: f.is_file(), sample.rglob("*"))
        ):
            name = file.name if file == sample else file.relative_to(sample).as_posix()
            self.s3.put_object(Bucket=bucket, Key=prefix + name, Body=file.read_bytes())

    def create(self, table):
        """Gives the table's name in Trino."""
        if not table.keys or table.parameters.get("projection.enabled") == "true":
            self.glue.create_table(DatabaseName=self.database, TableInput=table.as_input())
            return f'awsdatacatalog.{self.database}."{table.name}"'
        # Trino cannot read partitions from moto's Glue, so its own metastore discovers them.
        name = f'hive.{self.database}."{table.name}"'
        columns = ", ".join(
            f'"{column}" {glue_type.replace("string", "varchar")}'
            for column, glue_type in (table.columns | table.keys).items()
        )
        self.trino.rows(
            f"CREATE TABLE {name} ({columns}) WITH (format = 'PARQUET',"
            f" external_location = '{table.location}', partitioned_by = ARRAY{list(table.keys)})"
        )
        self.trino.rows(
            f"CALL hive.system.sync_partition_metadata('{self.database}', '{table.name}', 'ADD')"
        )
        return name

    def read(self, table: GlueTable, sample, where="TRUE"):
        self.upload(sample, table.location)
        query = f"SELECT * FROM {self.create(table)} WHERE {where}"
        session = ",".join(
            f"{catalog}.timestamp_precision=MICROSECONDS" for catalog in ("awsdatacatalog", "hive")
        )
        return sorted(self.trino.rows(query, session=session), key=repr)
