"""Runs readers' Redshift grants on PostgreSQL, and shows that each prerequisite's check can fail."""

import csv
import io

import jmespath
import pytest

from support import environments, redshift
from support.postgres import SqlError

READERS = environments.case("readers")
PEOPLE = ["analysts", "carol", "tableau", "IAMR:analyst"]
COPY_ROLE = "arn:aws:iam::123456789012:role/acme-prod-copy"

# The system views that support/redshift.py lacks, as far as the checks read them.
SYSTEM_VIEWS = """
CREATE TABLE svv_iam_privileges (identity_type text, identity_name text, command_type text, iam_arn text);
CREATE TABLE svv_database_privileges (identity_type text, identity_name text, privilege_type text, database_name text);
CREATE TABLE svv_schema_privileges (identity_type text, identity_name text, privilege_type text, namespace_name text);
CREATE TABLE svv_default_privileges (grantee_type text, grantee_name text, privilege_type text, schema_name text);
INSERT INTO svv_iam_privileges VALUES ('user', 'etl', 'COPY', 'default-aws-iam-role');
INSERT INTO svv_database_privileges VALUES ('public', 'public', 'TEMP', current_database());
INSERT INTO svv_schema_privileges VALUES ('role', 'analysts', 'USAGE', 'sales'), ('role', 'analysts', 'USAGE', 'sales_analysts');
INSERT INTO svv_default_privileges VALUES ('public', 'public', 'SELECT', 'scratch');
"""


@pytest.fixture(scope="module")
def warehouse(postgres_server):
    database = postgres_server.new_database()
    for name in PEOPLE:
        database.run(
            f'DO $$BEGIN CREATE USER "{name}"; EXCEPTION WHEN duplicate_object THEN NULL; END$$'
        )
    redshift.create_tables(database, READERS)
    database.run(SYSTEM_VIEWS)
    database.run("CREATE VIEW reports.countries AS SELECT country FROM sales.customers")
    database.run("GRANT SELECT ON reports.countries TO PUBLIC")
    # A wider grant from before, which ours must replace.
    database.run('GRANT SELECT ON sales.customers TO "tableau"')
    for file in READERS.files("redshift/grants/*.sql"):
        script = READERS.text(file).replace('DATABASE "dev"', f"DATABASE {database.name}")
        database.run(redshift.script(script))
    return database


@pytest.mark.parametrize(
    "user, principal", [("carol", "role analysts"), ("tableau", "user tableau")]
)
def test_a_user_reads_the_listed_columns_of_a_native_table_and_no_other(warehouse, user, principal):
    (row,) = [
        row
        for row in csv.DictReader(io.StringIO(READERS.text("access.csv")))
        if (row["principal"], row["route"]) == (principal, "redshift-table")
    ]
    assert (
        warehouse.rows(f"SELECT {row['columns'].replace(' ', ', ')} FROM sales.customers", user)
        == []
    )
    assert "email" in row["withheld"]
    for column in row["withheld"].split():
        with pytest.raises(SqlError, match="permission denied"):
            warehouse.rows(f"SELECT country FROM sales.customers WHERE {column} IS NULL", user)
    with pytest.raises(SqlError, match="permission denied"):
        warehouse.run(f'SET ROLE "{user}"; DELETE FROM sales.customers')


def test_a_reader_may_use_its_own_schemas_and_no_other(warehouse):
    usable = "SELECT nspname FROM pg_namespace WHERE nspname ~ '^sales' AND has_schema_privilege(oid, 'USAGE')"
    assert sorted(warehouse.rows(usable, "carol")) == [("sales",), ("sales_analysts",)]
    assert sorted(warehouse.rows(usable, "tableau")) == [("sales",), ("sales_bi",)]


def given(view, values):
    return f"INSERT INTO svv_{view}_privileges VALUES ({values})"


@pytest.mark.parametrize(
    "check, change",
    [
        ("assume-role", given("iam", "'public', 'public', 'COPY', 'default-aws-iam-role'")),
        ("assume-role", given("iam", f"'user', 'IAMR:analyst', 'COPY', '{COPY_ROLE}'")),
        (
            "database-privileges",
            given("database", "'user', 'tableau', 'CREATE', current_database()"),
        ),
        ("private-schemas", given("schema", "'role', 'analysts', 'USAGE', 'sales_ext'")),
        ("pii-tables", "GRANT SELECT ON sales.customers TO PUBLIC"),
        ("pii-tables", given("schema", "'user', 'carol', 'SELECT', 'sales'")),
        ("pii-tables", given("default", "'public', 'public', 'SELECT', NULL")),
        ("reader-users", "ALTER USER tableau SUPERUSER"),
        ("reader-users", "ALTER USER carol RENAME TO gone"),
    ],
)
def test_a_query_passes_until_the_warehouse_has_a_way_round(warehouse, check, change):
    (query,) = environments.statements(READERS.text(f"redshift/checks/{check}.sql"))
    assert warehouse.run(query) == ""
    assert warehouse.run(f"BEGIN; {change}; {query}; ROLLBACK") != ""


def workgroup(enforced, results=None, managed=False):
    settings = {"EnforceWorkGroupConfiguration": enforced}
    settings |= {"ResultConfiguration": {"OutputLocation": results}} if results else {}
    settings |= {"ManagedQueryResultsConfiguration": {"Enabled": True}} if managed else {}
    return {"WorkGroup": {"Configuration": settings}}


def tables(**registered):
    return {
        "TableList": [
            {"Name": k, "IsRegisteredWithLakeFormation": v} for k, v in registered.items()
        ]
    }


def permissions(*principals, **more):
    held = [{"Principal": {"DataLakePrincipalIdentifier": each}} for each in principals]
    return {"PrincipalResourcePermissions": held, **more}


@pytest.mark.parametrize(
    "check, reply, passes",
    [
        ("workgroup-primary", workgroup(False, "s3://acme-results/"), True),
        ("workgroup-primary", workgroup(True), True),
        ("workgroup-primary", workgroup(True, "s3://acme-results/"), False),
        ("workgroup-primary", workgroup(True, "s3://acme-results/readers/analysts/"), False),
        ("workgroup-primary", workgroup(False, managed=True), False),
        ("workgroup-audit", workgroup(False), True),
        ("workgroup-audit", workgroup(True, "s3://acme-audit"), True),
        ("workgroup-audit", workgroup(True, "s3://acme-audit-2/"), False),
        ("registered-sales", tables(customers=True, other=False), True),
        ("registered-sales", tables(customers=False, other=True), False),
        ("registered-sales", tables(), False),
        ("governed-sales.customers", permissions(), True),
        ("governed-sales.customers", permissions("IAM_ALLOWED_PRINCIPALS"), False),
        ("governed-sales.customers", permissions(NextToken="more"), False),
    ],
)
def test_an_expression_tells_a_safe_reply_from_an_unsafe_one(check, reply, passes):
    assert jmespath.search(READERS.step(f"check:{check}")["expect"], reply) is passes


def test_names_stay_text_in_a_spreadsheet(project):
    project.spec(
        "spec.yaml",
        """
        datasets:
          odd:
            database: sales
            location: s3://acme-lake/odd/
            columns: {"=1+1": {type: int}, "two words": {type: int, pii: "@x, y"}}
            redshift: {load: replace, schema: "=sum(a1)"}
        readers:
          bi: {redshift_users: ['a,"b"'], read: [odd]}
        """,
    )
    (row,) = csv.DictReader(io.StringIO(project.generate().text("access.csv")), strict=True)
    assert not [cell for cell in row.values() if cell.startswith(("=", "+", "-", "@"))]
    assert (row["principal"], row["object"]) == ('user a,"b"', "'=sum(a1).odd")
    assert list(csv.reader([row["columns"], row["withheld"]], delimiter=" ")) == [
        ["=1+1"],
        ["two words"],
    ]
