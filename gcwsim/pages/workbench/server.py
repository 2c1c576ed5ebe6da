"""The workbench's web server. It answers only this machine, and only a page that has its token."""

import asyncio
import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from hashlib import sha256
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.locks import Condition
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RequestHandler

from gcwsim.errors import InputError
from gcwsim.pages.handout import Handout
from gcwsim.pages.html import page
from gcwsim.pages.workbench.desk import Desk
from gcwsim.pages.workbench.view import parts, sheet_part
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.runs.job import whole_number
from gcwsim.runs.replay import replay_job

LOOPBACK = "127.0.0.1"
MOST_BODY_BYTES = 1_000_000
LONGEST_WAIT = timedelta(seconds=25)
ACTIONS: dict[str, tuple[Callable[..., None], dict[str, type]]] = {
    "edit": (Desk.edit, {"key": str, "text": str}),
    "undo": (Desk.undo, {}),
    "redo": (Desk.redo, {}),
    "restore": (Desk.restore, {"trial": int}),
    "rename": (Desk.rename, {"trial": int, "text": str}),
    "against": (Desk.set_against, {"trial": int}),
    "longer": (Desk.play_longer, {"trial": int}),
    "show": (Desk.show, {"colour": str, "players": str}),
    "save": (Desk.save, {"text": str}),
    "read": (Desk.read_again, {}),
}
"""What the page may ask for, and the fields that each takes."""
REFUSED = "Refused. Open the whole address that `gcwsim serve` printed, with its token."


class Handler(RequestHandler):
    def initialize(self, desk: Desk, token: str, port: int, changed: Condition) -> None:
        self.desk, self.token, self.changed = desk, token, changed
        self.hosts = [f"{name}:{port}" for name in (LOOPBACK, "localhost")]

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("X-Frame-Options", "DENY")

    def prepare(self) -> None:
        """Another site's page can reach this port, even under a name of its own that leads here."""
        headers, given = self.request.headers, self.request.query_arguments.get("token", [b""])[-1]
        host = headers.get("Host", "")
        is_own_page = headers.get("Origin", f"http://{host}") == f"http://{host}"
        if not (
            host in self.hosts
            and is_own_page
            and secrets.compare_digest(given, self.token.encode())
        ):
            raise HTTPError(403)

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details["exc_info"][1] if "exc_info" in details else None
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        if isinstance(error, InputError):
            self.set_status(400)
            self.send("\n".join(error.problems))
        else:
            self.send(REFUSED if status_code == 403 else self._reason)

    def log_exception(self, kind: Any, error: Any, trace: Any) -> None:
        if not isinstance(error, InputError | HTTPError):
            super().log_exception(kind, error, trace)

    def send(self, text: str) -> None:
        self.finish(text.encode(errors="replace"))

    async def at_desk(self, work: Callable[[], Any]) -> Any:
        def holding() -> Any:
            with self.desk.lock:
                return work()

        return await asyncio.to_thread(holding)

    def state(self) -> dict[str, Any]:
        """The sheet is large, so it is left out if the page says that it has it."""
        sheet, shown = sheet_part(self.desk), parts(self.desk, self.token)
        digest = sha256(sheet.encode(errors="replace")).hexdigest()
        if digest != self.get_query_argument("sheet", ""):
            shown["sheet"] = sheet
        return {"version": self.desk.version, "sheet": digest, "parts": shown}


class Unknown(Handler):
    def prepare(self) -> None:
        super().prepare()
        raise HTTPError(404)


class Workbench(Handler):
    async def get(self) -> None:
        state, job = await self.at_desk(self.state), self.desk.job
        title = f"{job.game.title}: {job.rules.name}"
        self.send(page("workbench", title, state=state, game=job.game, nonce=secrets.token_hex()))


class State(Handler):
    async def get(self) -> None:
        """It waits until there is something newer than the version that the page has."""
        if self.get_query_argument("since", "") == str(self.desk.version):
            await self.changed.wait(LONGEST_WAIT)
        self.finish(await self.at_desk(self.state))


class Action(Handler):
    async def post(self, name: str) -> None:
        act, fields = ACTIONS[name]
        try:
            body = json.loads(self.request.body or "{}")
            given = [body[field] for field in fields]
        except (ValueError, LookupError, TypeError, RecursionError):
            raise HTTPError(400) from None
        for value, kind in zip(given, fields.values(), strict=True):
            if type(value) is not kind or (isinstance(value, int) and not 0 <= value <= MAX_GAMES):
                raise HTTPError(400)
        await self.at_desk(lambda: act(self.desk, *given))
        self.finish(await self.at_desk(self.state))


class Printed(Handler):
    async def get(self) -> None:
        self.send(await self.at_desk(lambda: Handout(self.desk.rules).to_html()))


class Replayed(Handler):
    async def get(self, who: str, when: str, game: str) -> None:
        question = await self.at_desk(lambda: self.desk.question)
        if not (job := question.pairs.get(who)):
            raise HTTPError(404)
        job = job.under(question.rules) if when == "after" else job
        number = whole_number("a game's number", int(game), 0, MAX_GAMES - 1)
        self.send(await asyncio.to_thread(lambda: replay_job(job, number).to_html()))


async def serve(desk: Desk, port: int, when_ready: Callable[[str], None]) -> None:
    """Until it is cancelled. Port 0 is any that is free, and `when_ready` is given the address."""
    try:
        sockets = bind_sockets(port, LOOPBACK)
    except OSError as error:
        raise InputError(
            f"cannot listen on port {port}: {error.strerror}; leave out --port"
        ) from None
    port, token, changed = sockets[0].getsockname()[1], secrets.token_urlsafe(24), Condition()
    shared = {"desk": desk, "token": token, "port": port, "changed": changed}
    routes = {
        "/": Workbench,
        "/state": State,
        f"/({'|'.join(ACTIONS)})": Action,
        "/handout": Printed,
        r"/replay/(\w+)/(before|after)/([0-9]{1,10})": Replayed,
        ".*": Unknown,
    }
    # A log of requests would hold the token.
    application = Application(
        [(*route, shared) for route in routes.items()], log_function=lambda _: None
    )
    server, loop = (
        HTTPServer(application, max_body_size=MOST_BODY_BYTES),
        asyncio.get_running_loop(),
    )
    server.add_sockets(sockets)

    def wake() -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(changed.notify_all)

    desk.on_change = wake
    try:
        with desk.lock:
            desk.start()
        when_ready(f"http://{LOOPBACK}:{port}/?token={token}")
        await asyncio.Event().wait()
    finally:
        desk.stop()
        server.stop()
        changed.notify_all()
        await server.close_all_connections()
