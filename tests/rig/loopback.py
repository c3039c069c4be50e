"""A loopback Discord for the real process. Unlike simcord, it holds the deadline, token expiry and payload limits."""

import asyncio
import itertools
import json
import re
import time
from dataclasses import dataclass, field

from aiohttp import web

from tests.rig import limits, payloads
from tests.rig.gateway import Gateway

TOKEN = "the.loopback.token-that-must-never-be-logged"
DEADLINE, TOKEN_LIFETIME = 3, 15 * 60
HERE = (payloads.GUILD, payloads.CHANNEL)
COMMAND, PRESS, AUTOCOMPLETE = 2, 3, 4
MESSAGE, DEFERRAL, UPDATE, CHOICES = 4, 5, 7, 8
PRIVATE = 64


def text_of(message):
    embeds = (f"{it['description']}\n{it.get('footer', {}).get('text', '')}" for it in message["embeds"])
    return re.sub(r"[*`\\]", "", "\n".join([message["content"] or "", *embeds]))


@dataclass
class Exchange:
    """One interaction, and the messages that answered it."""

    channel_id: int
    source: dict | None
    sent: float = field(default_factory=time.perf_counter)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    seconds: float | None = None
    deferred: bool = False
    original: dict | None = None
    messages: list = field(default_factory=list)
    choices: list = field(default_factory=list)

    @property
    def text(self):
        return "\n".join(map(text_of, self.messages))

    @property
    def private(self):
        return all(message["flags"] & PRIVATE for message in self.messages)

    @property
    def number(self):
        """The journal entry that the answer confirms."""
        found = re.search(r"^#(\d+)( · .*)?\Z", self.text, re.MULTILINE)
        return found and int(found[1])


@dataclass
class Fault:
    """Make the next requests that match fail. With no status, the connection is cut."""

    pattern: str
    status: int | None
    times: int = 1
    code: int = 0
    message: str = "Injected"


def answer(data, status=200, **headers):
    # discord.py wants exactly this content type, with no charset after it.
    return web.Response(
        body=json.dumps(data).encode(), status=status, headers={"Content-Type": "application/json", **headers}
    )


def error(status, code, message):
    return answer({"code": code, "message": message}, status)


class Loopback:
    def __init__(self):
        self.gateway, self.ids = Gateway(), itertools.count(1 << 45)
        self.commands, self.registrations = {}, 0
        self.exchanges, self.messages, self.posts, self.files = {}, {}, [], {}
        self._arrived = 0
        self.mend()

    def mend(self):
        """Behave as Discord does on a good day, with a clean record."""
        self.faults, self.violations = [], []
        self.deadline, self.token_lifetime = DEADLINE, TOKEN_LIFETIME
        self.here, self.app_permissions = HERE, payloads.EVERY_PERMISSION

    async def __aenter__(self):
        app = web.Application(middlewares=[self._guard], client_max_size=26 * 2**20)
        webhook, channel = "/api/webhooks/{app}/interaction-{id}", "/api/channels/{channel}/messages"
        app.add_routes([
            web.get("/gateway", self.gateway.connect),
            web.get("/cdn/{name}", self._download),
            web.get("/api/users/@me", self._log_in),
            web.get("/api/oauth2/applications/@me", self._application),
            web.put("/api/applications/{app}/commands", self._register),
            web.post("/api/interactions/{id}/{token}/callback", self._callback),
            web.post(webhook, self._follow_up),
            web.route("*", f"{webhook}/messages/@original", self._original),
            web.post(channel, self._post),
            web.patch(channel + "/{message}", self._edit),
        ])  # fmt: skip
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.host = "{}:{}".format(*self._runner.addresses[0])
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    # What people do

    async def send(self, person, name, /, *, place=None, session=-1, focus=None, **values):
        """Send a command, or with `focus` an autocomplete, without waiting for its answer."""
        root, *path = name.split()
        spec = self.commands[root]
        spec = next(it for it in spec["options"] if it["name"] == path[0]) if path else spec
        types, resolved = {it["name"]: it["type"] for it in spec.get("options", ())}, {}
        if "file" in values:
            self.files["upload"] = data = values["file"]
            url = f"http://{self.host}/cdn/upload"
            resolved = {
                "attachments": {"7": {"id": "7", "filename": "upload", "size": len(data), "url": url, "proxy_url": url}}
            }
            values["file"] = "7"
        options = [
            {"name": key, "type": types[key], "value": it, "focused": key == focus} for key, it in values.items()
        ]
        options = [{"name": path[0], "type": 1, "options": options}] if path else options
        data = {"id": "1", "name": root, "type": 1, "options": options, "resolved": resolved}
        return await self._interact(AUTOCOMPLETE if focus else COMMAND, data, person, place or self.here, session)

    async def command(self, person, name, /, **values):
        return await self.answered(await self.send(person, name, **values))

    async def press(self, person, message, label, session=-1):
        parts = (part for row in message["components"] for part in row["components"])
        data = {"custom_id": next(it["custom_id"] for it in parts if it.get("label") == label), "component_type": 2}
        return await self._interact(PRESS, data, person, self.here, session, json.loads(json.dumps(message)))

    async def answered(self, exchange):
        await asyncio.wait_for(exchange.answered.wait(), 60)
        return exchange

    async def _interact(self, kind, data, person, place, session, source=None):
        key = next(self.ids)
        event = payloads.interaction(key, kind, data, person, place, self.app_permissions)
        exchange = self.exchanges[key] = Exchange(place[1], source)
        await self.gateway.sessions[session].dispatch(
            "INTERACTION_CREATE", event | ({"message": source} if source else {})
        )
        return exchange

    # What Discord does

    @web.middleware
    async def _guard(self, request, handler):
        if fault := next(
            (it for it in self.faults if it.times and re.search(it.pattern, f"{request.method} {request.path}")), None
        ):
            fault.times -= 1
            if not fault.status:
                request.transport.abort()
                return web.Response()
            return answer(
                {"code": fault.code, "message": fault.message, "retry_after": 0.05, "global": False},
                fault.status,
                Via="rig",
            )
        if request.method not in ("POST", "PATCH"):
            return await handler(request)
        files = {}
        if request.content_type == "multipart/form-data":
            form = await request.post()
            files = {it.filename: it.file.read() for it in form.values() if isinstance(it, web.FileField)}
            body = json.loads(form["payload_json"])
        else:
            body = await request.json()
        data, self._arrived = body.get("data", body), time.perf_counter()
        if faults := limits.message_faults(data, list(files.values())) + limits.choice_faults(data.get("choices", ())):
            return self._violation(400, 50035, f"Invalid Form Body: {faults}")
        self.files |= files
        return await request.match_info.handler(request, body)

    def _violation(self, status, code, message):
        self.violations.append(message)
        return error(status, code, message)

    async def _download(self, request):
        return web.Response(body=self.files[request.match_info["name"]])

    async def _log_in(self, request):
        known = request.headers["Authorization"] == f"Bot {TOKEN}"
        return answer(payloads.BOT) if known else error(401, 0, "401: Unauthorized")

    async def _application(self, _request):
        return answer(payloads.APPLICATION_INFO)

    async def _register(self, request):
        commands = await request.json()
        if faults := [fault for command in commands for fault in limits.command_faults(command)]:
            return self._violation(400, 50035, f"Invalid Form Body: {faults}")
        self.commands, self.registrations = {it["name"]: it for it in commands}, self.registrations + 1
        return answer(
            [it | {"id": str(next(self.ids)), "application_id": str(payloads.APPLICATION)} for it in commands]
        )

    def _write(self, message, body):
        message.update({key: body[key] for key in ("content", "embeds", "components") if key in body})
        return message

    def _create(self, channel_id, body):
        message = self._write(payloads.message(next(self.ids), channel_id), body) | {"flags": body.get("flags", 0)}
        self.messages[message["id"]] = message
        return message

    def _deliver(self, exchange, message):
        exchange.messages.append(message)
        exchange.answered.set()
        return message

    async def _callback(self, request, body):
        key, data = int(request.match_info["id"]), body.get("data", {})
        exchange = self.exchanges[key]
        if exchange.seconds is not None:
            return self._violation(400, 40060, "Interaction has already been acknowledged")
        if (seconds := self._arrived - exchange.sent) > self.deadline:
            return self._violation(404, 10062, "Unknown interaction")
        exchange.seconds, exchange.deferred = seconds, body["type"] == DEFERRAL
        if body["type"] in (MESSAGE, DEFERRAL):
            exchange.original = self._create(exchange.channel_id, data)
        if body["type"] == MESSAGE:
            self._deliver(exchange, exchange.original)
        elif body["type"] == UPDATE:
            self._write(self.messages[exchange.source["id"]], data)
        elif body["type"] == CHOICES:
            exchange.choices = data["choices"]
            exchange.answered.set()
        return answer({"interaction": {"id": str(key), "type": COMMAND}})

    def _by_token(self, request):
        exchange = self.exchanges[int(request.match_info["id"])]
        alive = exchange.seconds is not None and time.perf_counter() - exchange.sent <= self.token_lifetime
        return exchange if alive else None

    async def _follow_up(self, request, body):
        if not (exchange := self._by_token(request)):
            return self._violation(401, 50027, "Invalid Webhook Token")
        if exchange.deferred and not exchange.original["embeds"] and not exchange.original["content"]:
            self.violations.append("A follow-up took a placeholder's place, and with it its privacy")
        return answer(self._deliver(exchange, self._create(exchange.channel_id, body)))

    async def _original(self, request, body=None):
        if not (exchange := self._by_token(request)):
            return self._violation(401, 50027, "Invalid Webhook Token")
        if body is None:
            del self.messages[exchange.original["id"]]
            return web.Response(status=204)
        self._write(exchange.original, body)
        return answer(self._deliver(exchange, exchange.original) if exchange.original["embeds"] else exchange.original)

    async def _post(self, request, body):
        if not self.app_permissions:
            return error(403, 50013, "Missing Permissions")
        self.posts.append(self._create(request.match_info["channel"], body))
        return answer(self.posts[-1])

    async def _edit(self, request, body):
        if not self.app_permissions:
            return error(403, 50001, "Missing Access")
        message = self.messages.get(request.match_info["message"])
        return answer(self._write(message, body)) if message else error(404, 10008, "Unknown Message")
