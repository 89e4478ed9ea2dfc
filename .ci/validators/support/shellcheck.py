"""ShellCheck, on a Bash script's text."""

import subprocess


def shellcheck(script):
    """Its findings, which are empty for a clean script."""
    command = ["shellcheck", "--shell=bash", "-"]
    done = subprocess.run(command, input=script, capture_output=True, encoding="utf-8")
    assert done.returncode == (1 if done.stdout else 0), done.stderr
    return done.stdout
