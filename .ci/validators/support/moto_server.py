"""Runs moto so that the headers and the body of a reply arrive together.

On a busy machine, Terraform's provider can close a connection between the two. It then takes a
create that succeeded for one that failed, and a retry would find the resource already there.
"""

import os

from moto.server import main
from werkzeug.serving import WSGIRequestHandler

send_continue = WSGIRequestHandler.handle_expect_100


def send_continue_at_once(handler):
    """An upload waits for this reply, so it cannot stay in the buffer."""
    proceed = send_continue(handler)
    handler.wfile.flush()
    return proceed


if __name__ == "__main__":
    WSGIRequestHandler.wbufsize = 1 << 20
    WSGIRequestHandler.handle_expect_100 = send_continue_at_once
    main(["-H", "127.0.0.1", "-p", os.environ["MOTO_PORT"]])
