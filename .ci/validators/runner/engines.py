"""What runs the statements that a stand-in receives."""

from support import redshift


def on_postgres(database, translate=redshift.translate):
    def run(statements):
        if len(statements) == 1 and statements[0].startswith("SELECT"):
            return database.rows(translate(statements[0]))
        database.run(redshift.session(map(translate, statements)))
        return []

    return run
