"""Outside parsers for each dialect. Each false alarm is excused by rewriting just its construct."""

import json
import re
import subprocess
import tempfile
from pathlib import Path

from sandbox.redshift.text import NAME, QUOTED, TABLE, TEXT, rewrite
from support import node
from support.environments import fill, statements

GRANTEE = rf"(?:ROLE |GROUP )?{NAME}"
SCALAR = r"(?:smallint|integer|bigint|real|double precision|boolean|date|timestamp|(?:var)?(?:char|byte)\(\d+\)|decimal\(\d+,\d+\))"


def nested_types(match):
    """Folds a well-formed nested type to a scalar one, from the inside out."""
    text, count = match[0], 1
    field = rf"{NAME}:{SCALAR}"
    innermost = rf"array<{SCALAR}>|map<{SCALAR}, ?{SCALAR}>|struct<{field}(?:, ?{field})*>"
    while count:
        text, count = re.subn(innermost, "integer", text)
    return text


# Redshift grammar that sqlfluff 1.4.5 lacks. Each pattern takes only the documented form.
SQLFLUFF_EXCUSES = {
    "materialized view options": (
        rf"\A(CREATE MATERIALIZED VIEW {TABLE})(?:\s+BACKUP (?:YES|NO))?(?:\s+DISTSTYLE (?:EVEN|ALL|KEY))?"
        rf"(?:\s+DISTKEY \({NAME}\))?(?:\s+SORTKEY \({NAME}(?:, {NAME})*\))?"
        r"(?:\s+AUTO REFRESH (?:YES|NO))?(?=\s+AS\b)",
        r"\1",
    ),
    "SERIALIZETOJSON": (r"(FORMAT AS PARQUET) SERIALIZETOJSON\b", r"\1"),
    "CATALOG_ID": (rf"(?s)\A(CREATE EXTERNAL SCHEMA .*)\s+CATALOG_ID {TEXT}\Z", r"\1"),
    "nested external columns": (r"(?s)\ACREATE EXTERNAL TABLE .*", nested_types),
    "GRANT ASSUMEROLE": (
        rf"\A(GRANT|REVOKE) ASSUMEROLE\s+ON (?:{TEXT}(?:, {TEXT})*|ALL)\s+(TO|FROM) ({GRANTEE})"
        r"\s+FOR (?:ALL|COPY|UNLOAD)\Z",
        r"\1 USAGE ON SCHEMA s \2 \3",
    ),
}

# Athena's own DDL, which Hive's grammar lacks.
HIVE_EXCUSES = {
    "Iceberg partition transforms": (
        r"(?s)\A(CREATE TABLE .*?)\s+PARTITIONED BY \((?:(?:(?:year|month|day|hour)\({0}\)"
        r"|(?:bucket|truncate)\(\d+, ?{0}\)|{0})(?:,\s*)?)+\)".format(r"(?:`[^`]*`|\w+)"),
        r"\1",
    ),
}

# CREATE TABLE ... WITH (...) AS and views are Trino's.
ATHENA_DDL = re.compile(r"CREATE (EXTERNAL|DATABASE|TABLE (?!\S+\s+WITH))|ALTER|DROP (?!VIEW)|MSCK")

# In its quotes, a name or text with no awkward character, or a long message with commas.
PLAIN = re.compile(r".(?![A-Z]+.\Z)[\w :/.-]+.|'[\w :/.,-]{40,}'", re.A)
# The body of a query in a WITH clause. All its lines are indented.
NAMED_QUERY = re.compile(r" AS \(\n(  SELECT\b.*(?:\n  .*)*)\n\)")

DT_SQL_PARSER = """cases => {
  const parsers = require('dt-sql-parser.cjs')
  const made = {HiveSQL: new parsers.HiveSQL(), TrinoSQL: new parsers.TrinoSQL()}
  return cases.map(([name, sql]) => made[name].validate(sql).map(error => error.message))
}"""

SQLFLUFF_CONFIG = """
[sqlfluff]
dialect = redshift
templater = raw
large_file_skip_byte_limit = 0
"""


def skeleton(statement):
    """Plain names, texts and lengths made alike, and repeats dropped, since the parsers are slow."""

    def plain(match):
        quote = match[0][0]
        if quote == "-":
            return ""
        return f"{quote}x{quote}" if PLAIN.fullmatch(match[0]) else match[0]

    text = QUOTED.sub(plain, statement)
    text = rewrite(text, [(r"(CHAR|char)\(\d+\)", r"\1(9)")])
    text = re.sub(r'"x"(?:,\s+"x"){2,}', '"x", "x"', text)
    return re.sub(r"(?m)^(  .*\n)\1+", r"\1", text)


def without_repeated_parts(statements):
    """A named query that an earlier statement has too, to the letter, is parsed only there."""
    seen = set()

    def once(match):
        body = "  SELECT 1" if match[1] in seen else match[1]
        seen.add(match[1])
        return f" AS (\n{body}\n)"

    return [NAMED_QUERY.sub(once, statement) for statement in statements]


def without_doubled_quotes(text):
    """A false alarm of sqlfluff's lexer: it ends a name at the first half of an escaped quote."""

    def excused(match):
        return '"' + match[0][1:-1].replace('""', "_") + '"' if match[0][0] == '"' else match[0]

    return QUOTED.sub(excused, text)


def sqlfluff(texts):
    """The errors of each statement."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / ".sqlfluff").write_text(SQLFLUFF_CONFIG)
        for number, text in enumerate(texts):
            excused = without_doubled_quotes(rewrite(text, SQLFLUFF_EXCUSES.values()))
            (folder / f"{number}.sql").write_text(excused + ";\n", encoding="utf-8")
        # It must be given some rule of style; the final newline always meets this one.
        command = ["sqlfluff", "lint", "--rules", "L009", "--format", "json", "."]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    reports = {Path(each["filepath"]).stem: each["violations"] for each in json.loads(done.stdout)}
    return [[each["description"] for each in reports.get(str(n), [])] for n in range(len(texts))]


def dt_sql_parser(texts):
    """The errors of each statement: Athena's DDL is Hive's, and the rest is Trino's."""
    cases = [
        ("HiveSQL", rewrite(text, HIVE_EXCUSES.values()))
        if ATHENA_DDL.match(text)
        else ("TrinoSQL", text)
        for text in texts
    ]
    return node.call(DT_SQL_PARSER, cases)


def scripts(environment, engine):
    """The engine's files: those that steps give it, and those in its folder that no step runs."""
    engines = {step.get("file"): step["engine"] for step in environment.steps()}
    by_folder = {"redshift": "redshift", "athena": "athena", "s3tables": "athena"}
    return [
        file
        for file in environment.files("**/*.sql")
        if engines.get(file, by_folder.get(file.split("/")[0])) == engine
    ]


def errors(environments, engine):
    """Each distinct statement that does not parse, with a file that holds it."""
    found = {
        skeleton(statement): f"{environment}/{file}"
        for environment in environments
        for file in scripts(environment, engine)
        for statement in statements(fill(environment.text(file)))
    }
    assert found, f"No {engine} SQL was found."
    judge = sqlfluff if engine == "redshift" else dt_sql_parser
    texts = without_repeated_parts(found)
    return "\n\n".join(
        f"{file}: {messages[0]}\n{text[:1500]}"
        for text, file, messages in zip(texts, found.values(), judge(texts), strict=True)
        if messages
    )
