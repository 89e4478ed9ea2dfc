"""Every statement parses in its dialect."""

import pytest

from support import sql_parsers
from support.environments import each_environment, statements

# (a right statement, the part to break, what to put there). Each excuse has one.
REDSHIFT = [
    ('CREATE TABLE "t" ("a" BIGINT) SORTKEY ("a")', "SORTKEY", "SORTKY"),
    ('SELECT "say ""hi""" FROM "t"', 'hi"""', 'hi""'),
    ('DELETE FROM "t" USING "s" WHERE "t"."a" = "s"."a"', " = ", " = = "),
    ('CREATE MATERIALIZED VIEW "v"\nSORTKEY ("a")\nAUTO REFRESH YES\nAS SELECT 1', "YES", "ON"),
    (
        "COPY \"t\" FROM 's3://b/' IAM_ROLE 'r' FORMAT AS PARQUET SERIALIZETOJSON",
        "PARQUET",
        "PARKET",
    ),
    (
        "CREATE EXTERNAL SCHEMA \"s\" FROM DATA CATALOG DATABASE 'd' IAM_ROLE 'r' CATALOG_ID '1'",
        "'1'",
        "1",
    ),
    (
        'CREATE EXTERNAL TABLE "s"."t" ("a" array<struct<b:integer>>) STORED AS PARQUET LOCATION \'s3://b/\'',
        "b:",
        "b ",
    ),
    ("GRANT ASSUMEROLE ON 'r' TO ROLE \"a\" FOR COPY", "COPY", "SELECT"),
]
ATHENA = [
    ("CREATE EXTERNAL TABLE `t` (`a` struct<`b`:int>) LOCATION 's3://b/'", ":int", " int"),
    ("CREATE TABLE `t` (`a` date) PARTITIONED BY (day(`a`), bucket(4, `a`))", "day", "days"),
    ('MERGE INTO "t" USING "s" ON "t"."a" = "s"."a" WHEN MATCHED THEN DELETE', " ON ", " "),
]


@pytest.mark.parametrize("engine", ["redshift", "athena"])
def test_every_statement_parses(judged, engine):
    report = sql_parsers.errors(judged, engine)
    assert not report, report


@pytest.mark.parametrize(
    "judge, cases", [(sql_parsers.sqlfluff, REDSHIFT), (sql_parsers.dt_sql_parser, ATHENA)]
)
def test_one_edit_makes_a_statement_fail(judge, cases):
    right = [statement for statement, _, _ in cases]
    wrong = [statement.replace(old, new) for statement, old, new in cases]
    verdicts = judge([sql_parsers.skeleton(statement) for statement in right + wrong])
    assert [text for text, found in zip(right + wrong, verdicts) if found] == wrong


def test_a_named_query_is_left_out_only_where_it_is_repeated():
    right = 'WITH "a" AS (\n  SELECT "b"\n  FROM "t"\n)\nSELECT * FROM "a"'
    given = [right, right + " WHERE", right.replace('FROM "t"', "FROM")]
    texts = sql_parsers.without_repeated_parts(given)
    assert [text == whole for text, whole in zip(texts, given)] == [True, False, True]
    assert list(map(bool, sql_parsers.sqlfluff(texts))) == [False, True, True]


@each_environment()
def test_every_script_has_an_engine(environment):
    judged = sql_parsers.scripts(environment, "redshift") + sql_parsers.scripts(
        environment, "athena"
    )
    assert sorted(judged) == environment.files("**/*.sql")


@each_environment()
def test_a_step_has_no_more_statements_than_its_engine_takes(environment):
    for step in environment.steps(engine="athena"):
        assert len(statements(environment.text(step["file"]))) == 1, step["file"]
    for step in environment.steps(engine="redshift", transaction="one"):
        assert 0 < len(statements(environment.text(step["file"]))) <= 40, step["file"]
