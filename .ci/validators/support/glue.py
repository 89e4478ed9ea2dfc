"""Reads a Glue table's definition out of the generated Terraform."""

import json
import re

from support import terraform

STRING = r'"(?:[^"\\\n]|\\.)*"'


def unquoted(text):
    if not text.startswith('"'):
        return text
    return json.loads(text).replace("$${", "${").replace("%%{", "%{")


class GlueTable:
    def __init__(self, environment, dataset):
        text = environment.text(f"terraform/dataset_{dataset}.tf")
        (self.block,) = [
            b[0] for b in terraform.BLOCK.finditer(text) if b[2] == "aws_glue_catalog_table"
        ]
        self.name = self.value("name")
        self.location = self.value("location")
        self.columns = self.typed("columns")
        self.keys = self.typed("partition_keys")
        body = re.search(r"(?ms)^  parameters = \{$(.*?)^  \}$", self.block)[1]
        pairs = re.findall(rf"(?m)^ +({STRING}|\w+) += ({STRING})$", body)
        self.parameters = {unquoted(name): unquoted(value) for name, value in pairs}

    def value(self, argument):
        return unquoted(re.search(rf"(?m)^ +{argument} += (.*)", self.block)[1])

    def typed(self, block):
        pairs = re.findall(rf"{block} \{{\n +name += ({STRING})\n +type += ({STRING})", self.block)
        return {unquoted(name): unquoted(glue_type) for name, glue_type in pairs}

    def as_input(self):
        """For Glue's CreateTable, as the provider would send it."""
        return {
            "Name": self.name,
            "TableType": self.value("table_type"),
            "Parameters": self.parameters,
            "PartitionKeys": [{"Name": name, "Type": each} for name, each in self.keys.items()],
            "StorageDescriptor": {
                "Columns": [{"Name": name, "Type": each} for name, each in self.columns.items()],
                "Location": self.location,
                "InputFormat": self.value("input_format"),
                "OutputFormat": self.value("output_format"),
                "NumberOfBuckets": int(self.value("number_of_buckets")),
                "SerdeInfo": {"SerializationLibrary": self.value("serialization_library")},
            },
        }
