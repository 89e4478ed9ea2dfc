"""What runs the statements that a stand-in receives."""

from support import redshift

SETTINGS = "SET standard_conforming_strings TO off; SET escape_string_warning TO off;\n"


def on_postgres(database, translate=redshift.translate):
    def run(statements):
        if len(statements) == 1 and statements[0].startswith("SELECT"):
            return database.rows(translate(statements[0]))
        body = "".join(f"{translate(statement)}\n;\n" for statement in statements)
        database.run(f"{SETTINGS}BEGIN;\n{body}COMMIT;")
        return []

    return run
