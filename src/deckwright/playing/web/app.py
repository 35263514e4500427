"""The table's requests. Each must come from its own page, and is answered with that page."""

import secrets
import threading
from collections.abc import Callable
from typing import Any

from flask import Flask, Response, abort, make_response, redirect, request
from werkzeug.wrappers import Response as AnyResponse

from deckwright.engine.seat_names import ORDINALS
from deckwright.engine.telling import result_in_words
from deckwright.playing.web.room import Room
from deckwright.report.faces import Faces
from deckwright.report.page import templates
from deckwright.support.errors import InputError

_TEMPLATES = templates("deckwright.playing.web")
LONGEST_LOG = 400  # Steps. The page leaves out earlier ones until the game is over.


def create_app(room: Room, token: str) -> Flask:
    app, lock, nonce = Flask(__name__, static_folder=None), threading.Lock(), secrets.token_hex(16)
    # Another site could point a name of its own at this address.
    app.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]

    def page(template: str = "table.html", status: int = 200, refusal: str = "") -> Response:
        values = _values(room) | {"token": token, "nonce": nonce, "refusal": refusal}
        return make_response(_TEMPLATES.get_template(template).render(values), status)

    @app.before_request
    def refuse_strangers() -> None:
        own_origin = request.host_url.rstrip("/")
        is_elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        if is_elsewhere or request.headers.get("Origin", own_origin) != own_origin:
            abort(403, "This request came from another site.")
        if not secrets.compare_digest(request.args.get("token", "").encode(), token.encode()):
            abort(403, "Open the whole address that the command printed, with its token.")

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = (
            f"default-src 'none'; script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; "
            "img-src data:; connect-src 'self'; form-action 'self'; frame-ancestors 'none'"
        )
        response.headers["Cache-Control"] = "no-store"
        response.headers["Referrer-Policy"] = "same-origin"
        return response

    @app.get("/")
    def table() -> Response:
        with lock:
            return page()

    @app.get("/cards")
    def cards() -> Response:
        with lock:
            return page("cards.html")

    commands: dict[str, Callable[[], None]] = {
        "move": lambda: room.move(_whole_number("action")),
        "undo": room.undo,
        "hint": room.give_hint,
        "review": room.give_review,
        "replay": room.replay,
        "deal": lambda: _deal(room),
    }

    @app.post(f"/<any({', '.join(commands)}):command>")
    def change(command: str) -> AnyResponse:
        with lock:
            if request.form.get("version") != str(room.version):
                stale = "The game had moved on, so nothing was changed. Here it is now."
                return page(status=409, refusal=stale)
            try:
                commands[command]()
            except InputError as error:
                return page(status=422, refusal=str(error))
        return redirect(f"/?token={token}", 303)

    _TEMPLATES.get_template("table.html")  # It is compiled before the first request.
    return app


def _whole_number(field: str) -> int:
    if (number := request.form.get(field, type=int)) is None:
        raise InputError(f"The {field} should be a whole number.")
    return number


def _deal(room: Room) -> None:
    form = request.form
    typed = {name.removeprefix("set-"): form[name] for name in form if name.startswith("set-")}
    room.deal(typed, form.getlist("opponent"), _whole_number("seat") if form.get("seat") else None)


def _values(room: Room) -> dict[str, Any]:
    """Nothing here may tell more than the seat knows. The seed would, until the game is over."""
    sitting = room.sitting
    game, table, seat = sitting.game, sitting.table, sitting.seat
    earlier = sitting.steps[: len(sitting.steps) - len(sitting.latest)]
    most_seats = max([*game.definition.seat_counts, game.seats])
    return {
        "title": game.definition.title,
        "rules": game.definition.rules_text or game.definition.summary,
        "changes": game.settings.changes(),
        "version": room.version,
        "faces": Faces(game),
        "card_names": list(game.card_faces),
        "scene": table.scene(seat),
        "seat": seat,
        "ordinals": ORDINALS[:most_seats],
        "players": {n: sitting.player_in(n).name for n in range(game.seats) if n != seat},
        "opponents": [each.name for each in sitting.others],
        "player_names": list(room.players),
        "fields": room.setting_fields(),
        "moves": {action: table.label(action) for action in table.legal()},
        "latest": [each.told for each in sitting.latest if each.told],
        "earlier": [e.told for e in earlier[None if table.over else -LONGEST_LOG :] if e.told],
        "can_undo": bool(sitting.decisions),
        "hint": room.hint,
        "review": room.review,
        "outlook": room.coach.outlook,
        "result": result_in_words(table, seat) if table.over else "",
        "seed": sitting.seed if table.over else None,
    }
