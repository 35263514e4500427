"""Serving the table to this machine's browser."""

import secrets
import threading
import webbrowser

from waitress.server import TcpWSGIServer, create_server

from deckwright.playing.hints import Coach
from deckwright.playing.sitting import PlayResult, Sitting
from deckwright.playing.web.app import create_app
from deckwright.playing.web.room import Room
from deckwright.support.errors import InputError

HOST = "127.0.0.1"
LARGEST_REQUEST = 100_000


def open_server(room: Room, port: int) -> tuple[TcpWSGIServer, str]:
    """A server that is not yet running, and its page's address."""
    token = secrets.token_urlsafe(24)
    try:
        server = create_server(
            create_app(room, token), host=HOST, port=port, max_request_body_size=LARGEST_REQUEST
        )
    except OSError as error:
        raise InputError(
            f"Port {port} cannot be used: {error.strerror}. Leave out --port."
        ) from None
    assert isinstance(server, TcpWSGIServer)
    return server, f"http://{HOST}:{server.getsockname()[1]}/?token={token}"


def serve(sitting: Sitting, coach: Coach, port: int, opens_browser: bool) -> PlayResult:
    room = Room(sitting, coach)
    server, address = open_server(room, port)
    print(f"Your table is at {address}\nPress Ctrl-C to leave it.", flush=True)
    if opens_browser:  # A browser in the terminal would not return until it was closed.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    try:
        server.run()
    finally:
        server.close()
    return room.sitting.result()
