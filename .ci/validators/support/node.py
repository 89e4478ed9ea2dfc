"""Runs the judges that are written in JavaScript. Each takes JSON and gives JSON."""

import json
import subprocess
from pathlib import Path

EVALUATE = """
const given = JSON.parse(require('fs').readFileSync(0, 'utf8'))
Promise.resolve(({function})(given)).then(result => console.log(JSON.stringify(result)))
"""


def run(arguments, given):
    done = subprocess.run(
        ["node", *arguments], input=json.dumps(given), capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def call(function, given):
    """Takes the source of a function of one argument, which may return a promise."""
    return run(["-e", EVALUATE.format(function=function)], given)


def script(name, given):
    """Runs a file of this folder."""
    return run([Path(__file__).parent / name], given)
