"""Has iam-simulate decide each access in access.csv that IAM decides, and its neighbours."""

import csv
import json
import random
import re
from collections import defaultdict
from dataclasses import dataclass

import pytest

from support import environments, iam
from support.projects import Project

ACCOUNT, REGION = "123456789012", "us-east-1"
KEY = f"arn:aws:kms:{REGION}:{ACCOUNT}:key/"


@dataclass(frozen=True)
class Table:
    """What the specs say of a dataset. An Iceberg table has no prefix."""

    database: str
    name: str
    bucket: str
    prefix: str | None = None
    key: str | None = None


def routes(environment):
    with (environment.path / "access.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, strict=True))


class Trial:
    """The questions to ask of one environment, each with the answer that access.csv promises."""

    def __init__(self, environment, tables, results):
        self.environment, self.tables, self.results = environment, tables, results
        self.account = environment.manifest["account"]
        self.folders, self.requests = {}, []
        reads, self.athena = defaultdict(set), {}
        for row in routes(environment):
            if role := row["iam_role"]:
                self.governed = row["enforced_by"] == "lake-formation"
                reads[role].add(row["entry"])
                suffix = "-redshift" if role.endswith("-redshift") else ""
                self.folders[role] = f"iam/{row['reader']}{suffix}"
                if row["route"] == "athena":
                    self.athena[role] = row["reader"]
        for role, entries in reads.items():
            self.ask_of_role(role, entries)

    def ask(self, allowed, role, action, resource, context=None, owner=None):
        """`owner` starts the name of the file that holds the resource's side, across accounts."""
        policy = None
        if role.split(":")[4] != self.account and owner:
            for file in self.environment.files(f"{self.folders[role]}/for-owners/{owner}.json"):
                policy = self.environment.json(file)
        elif action.startswith("kms:"):
            policy = iam.default_key_policy(self.account)
        account = role.split(":")[4] if resource == "*" else self.account
        request = iam.request(role, action, resource, account, context, policy)
        self.requests.append((allowed, request))

    def ask_of_role(self, role, entries):
        self.ask(self.governed, role, "lakeformation:GetDataAccess", "*")
        for entry, table in self.tables.items():
            reads = entry in entries
            # Across accounts Lake Formation opens the catalog, which iam-simulate does not model.
            if not self.governed or role.split(":")[4] == self.account:
                self.ask_of_catalog(role, table, reads)
            ask = self.ask_of_iceberg if table.prefix is None else self.ask_of_files
            ask(role, table, reads and not self.governed)
        keys = {self.tables[entry].key for entry in entries & self.tables.keys()}
        for key in {table.key for table in self.tables.values() if table.key} | {KEY + "other"}:
            through_s3 = {"kms:ViaService": f"s3.{REGION}.amazonaws.com"}
            owner = f"key-{key.split('/')[1]}-{REGION}"
            self.ask(key in keys and not self.governed, role, "kms:Decrypt", key, through_s3, owner)
            self.ask(False, role, "kms:GenerateDataKey", key, through_s3, owner)
        self.ask_of_athena(role)

    def ask_of_catalog(self, role, table, reads):
        glue = f"arn:aws:glue:{REGION}:{self.account}:"
        path = table.database
        if table.prefix is None:
            path = f"s3tablescatalog/{table.bucket}/{path}"
        named = f"{glue}table/{path}/{table.name}"
        self.ask(reads, role, "glue:GetTable", named, owner="catalog-*")
        if reads:
            for parent in ("catalog", f"database/{path}"):
                self.ask(True, role, "glue:GetTable", glue + parent, owner="catalog-*")
            self.ask(False, role, "glue:GetTable", named + "_secret", owner="catalog-*")
            for action in ("UpdateTable", "DeleteTable", "CreatePartition"):
                self.ask(False, role, f"glue:{action}", named, owner="catalog-*")

    def ask_of_files(self, role, table, reads):
        bucket, owner = f"arn:aws:s3:::{table.bucket}", f"bucket-{table.bucket}"
        prefixes = {table.prefix: reads}
        if reads:
            # What the prefix would also match without its slash, or if read as a pattern.
            prefixes |= {table.prefix[:-1] + "_secret/": False, "": False}
            for look_alike in (r"[*?]", r"\$", r"\$\{.*\}"):
                prefixes.setdefault(re.sub(look_alike, "x", table.prefix), False)
            for action in ("PutObject", "DeleteObject"):
                self.ask(False, role, f"s3:{action}", f"{bucket}/{table.prefix}f", owner=owner)
        for prefix, allowed in prefixes.items():
            # iam-simulate reads a * in the requested resource as "any key", so it cannot deny one.
            if allowed or "*" not in prefix:
                self.ask(allowed, role, "s3:GetObject", f"{bucket}/{prefix}dt=1/f", owner=owner)
            self.ask(allowed, role, "s3:ListBucket", bucket, {"s3:prefix": prefix}, owner)

    def ask_of_iceberg(self, role, table, reads):
        arn = f"arn:aws:s3tables:{REGION}:{self.account}:bucket/{table.bucket}/table/an-id"
        for allowed, action, namespace, name in [
            (reads, "GetTableData", table.database, table.name),
            (False, "GetTableData", table.database, table.name + "_secret"),
            (False, "GetTableData", table.database + "_secret", table.name),
            (False, "PutTableData", table.database, table.name),
        ]:
            context = {"s3tables:namespace": namespace, "s3tables:tableName": name}
            self.ask(
                allowed, role, f"s3tables:{action}", arn, context, f"table-bucket-{table.bucket}-*"
            )

    def ask_of_athena(self, role):
        workgroup = f"arn:aws:athena:{REGION}:{self.account}:workgroup/"
        self.ask(role in self.athena, role, "athena:StartQueryExecution", workgroup + "primary")
        self.ask(False, role, "athena:StartQueryExecution", workgroup + "primary-2")
        results = f"arn:aws:s3:::{self.results}/"
        self.ask(False, role, "s3:GetObject", results + "query.csv")
        for other, reader in self.athena.items():
            for action in ("s3:GetObject", "s3:PutObject"):
                self.ask(other == role, role, action, f"{results}readers/{reader}/query.csv")

    def wrong(self, edit=lambda text: text):
        """The requests that iam-simulate decides otherwise, after an edit to the roles' policies."""
        policies = {
            role: [
                json.loads(edit(self.environment.text(file)))
                for file in self.environment.files(f"{folder}/policy*.json")
            ]
            for role, folder in self.folders.items()
        }
        answers = iam.decide(policies, [each for _, each in self.requests])
        assert {allowed for allowed, _ in self.requests} == {True, False}
        return [
            (each["role"], each["action"], each["resource"], each["context"], answer)
            for (allowed, each), answer in zip(self.requests, answers, strict=True)
            if answer != (iam.ALLOWED if allowed else iam.UNSAID)
        ]


def example_trial(name):
    environment, tables = environments.example(name), {}
    for file in environment.files("athena/tables/*.sql"):
        ddl = environment.text(file)
        database, table = re.search(r"TABLE IF NOT EXISTS `(\w+)`\.`(\w+)`", ddl).groups()
        tables[table] = Table(
            database, table, *re.search(r"LOCATION 's3://([^/]+)/(.*)'", ddl).groups()
        )
    return Trial(environment, tables, f"harbor-{name}-results")


@pytest.mark.parametrize("name", ["dev", "prod"])
def test_the_example_allows_what_it_lists_and_nothing_beside_it(name):
    assert example_trial(name).wrong() == []


def write_project(folder, governance, tables, pii, readers):
    """Each dataset has the columns id and secret. JSON is YAML too."""
    environment = {"account": ACCOUNT, "region": REGION, "governance": governance}
    environment |= {"redshift": {"cluster": "main"}, "athena": {"results": "s3://acme-results/"}}
    environment["buckets"] = {
        each.bucket: {"kms_keys": [each.key]} for each in tables.values() if each.key
    }
    datasets = {}
    for entry, table in tables.items():
        columns = {"id": {"type": "int"}, "secret": {"type": "string", "pii": pii.get(entry, [])}}
        if table.prefix is None:
            place = {"s3_table": {"bucket": table.bucket, "namespace": table.database}}
        else:
            location = f"s3://{table.bucket}/{table.prefix}".replace("${", "$${")
            place = {"database": table.database, "location": location}
        datasets[entry] = place | {"table": table.name, "columns": columns}
    spec = {"version": 1, "name": "acme", "environments": {"prod": environment}}
    spec |= {"datasets": datasets, "readers": readers}
    return Project(folder).spec("lakewright.yaml", json.dumps(spec, indent=1)).generate()


def random_tables(chance):
    """Names repeat between databases, and some start with another."""
    keys = {bucket: chance.choice([None, KEY + bucket]) for bucket in ("lake", "lake-2", "tables")}
    places = [
        (database, name)
        for database in ("sales", "sales_eu", "history")
        for name in ("orders", "orders_pii", "order", "items")
    ]
    tables = {}
    for database, name in chance.sample(places, 7):
        bucket, prefix = "tables", None
        if database != "history":
            bucket = chance.choice(["lake", "lake-2"])
            prefix = f"{database}/{name}{chance.choice(['', '', '*', '?', '$', ' é'])}/"
        tables[f"{database}__{name}"] = Table(database, name, bucket, prefix, keys[bucket])
    return tables


@pytest.mark.parametrize(
    "seed, governance", [(1, "iam"), (2, "iam"), (3, "iam"), (4, "lake-formation")]
)
def test_a_random_project_allows_what_it_asks_for_and_nothing_beside_it(tmp_path, seed, governance):
    chance = random.Random(seed)
    tables = random_tables(chance)
    pii = {
        entry: chance.sample(["contact", "health"], chance.choice([0, 0, 1, 2])) for entry in tables
    }
    readers = {
        "team": {"role": f"arn:aws:iam::{ACCOUNT}:role/path/team"},
        "team_2": {"trust": ["999900001111"], "redshift_role": "team_2"},
        "partner": {"account": "222233334444", "role": "arn:aws:iam::222233334444:role/theirs"},
    }
    wanted = set()
    for name, reader in readers.items():
        reader["sees_pii"] = chance.sample(["contact", "health"], chance.randint(0, 2))
        cleared = [entry for entry in tables if set(pii[entry]) <= set(reader["sees_pii"])]
        reader["read"] = chance.sample(cleared if governance == "iam" else list(tables), 2)
        wanted |= {
            (name, each, "id secret" if each in cleared else "id") for each in reader["read"]
        }
    environment = write_project(tmp_path, governance, tables, pii, readers)

    assert {(row["reader"], row["entry"], row["columns"]) for row in routes(environment)} == wanted
    assert Trial(environment, tables, "acme-results").wrong() == []


@pytest.fixture(scope="module")
def special(tmp_path_factory):
    prefixes = ["a*/", "b?c/", "d$e/", "f${aws:username}/", "*/"]
    tables = {f"t{i}": Table("odd", f"t{i}", "lake", prefix) for i, prefix in enumerate(prefixes)}
    readers = {"team": {"trust": ["999900001111"], "read": ["odd.*"]}}
    environment = write_project(tmp_path_factory.mktemp("special"), "iam", tables, {}, readers)
    return Trial(environment, tables, "acme-results")


def test_a_prefix_with_special_characters_matches_only_itself(special):
    assert special.wrong() == []


@pytest.mark.parametrize(
    "right, wrong, resource",
    [
        ("a${*}", "a*", "lake/ax/dt=1/f"),
        ("b${?}", "b?", "lake/bxc/dt=1/f"),
        ("e/*", "e*", "lake/d$e_secret/dt=1/f"),
        ("f${$}", "f$", "lake/f${aws:username}/dt=1/f"),
    ],
)
def test_a_policy_that_misspells_a_prefix_is_noticed(special, right, wrong, resource):
    found = special.wrong(lambda text: text.replace(right, wrong))
    assert f"arn:aws:s3:::{resource}" in {each[2] for each in found}
