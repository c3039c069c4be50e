"""The gateway half of the loopback Discord: sessions that identify, drop and resume."""

import asyncio
import json

from aiohttp import WSMsgType, web

from tests.rig import payloads

HEARTBEAT, IDENTIFY, RESUME, HELLO, ACK = 1, 2, 6, 10, 11


class Session:
    def __init__(self, socket, shard):
        self.socket, self.shard = socket, shard
        self.sequence, self.missed, self.resumes = 0, [], 0

    async def dispatch(self, event, data):
        self.sequence += 1
        text = json.dumps({"op": 0, "t": event, "s": self.sequence, "d": data})
        if self.socket is None:
            self.missed.append(text)
        else:
            await self.socket.send_str(text)

    async def drop(self):
        """Close as Discord does when it wants a resume. Events wait for that."""
        socket, self.socket = self.socket, None
        await socket.close(code=4000)

    async def reset_token(self):
        """Send only the closing frame. If the connection went too, the bot might see a mere drop, and resume."""
        await self.socket.send_frame((4004).to_bytes(2), WSMsgType.CLOSE)


class Gateway:
    def __init__(self):
        self.sessions = []
        self.identified = asyncio.Event()

    async def connect(self, request):
        socket = web.WebSocketResponse(compress=False, timeout=0.2)
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            if frame.type is not WSMsgType.TEXT:
                break
            sent = frame.json()
            if sent["op"] == HEARTBEAT:
                await socket.send_json({"op": ACK})
            elif sent["op"] == IDENTIFY:
                await self._identify(Session(socket, sent["d"].get("shard", [0, 1])), request)
            elif sent["op"] == RESUME:
                await self._resume(self.sessions[int(sent["d"]["session_id"])], socket)
        return socket

    async def _identify(self, session, request):
        ready = {
            "user": payloads.BOT,
            "guilds": [{"id": str(payloads.GUILD), "unavailable": True}],
            "session_id": str(len(self.sessions)),
            "resume_gateway_url": f"ws://{request.host}/gateway",
            "application": {"id": str(payloads.APPLICATION), "flags": 0},
            "shard": session.shard,
        }
        await session.dispatch("READY", ready)
        await session.dispatch("GUILD_CREATE", payloads.GUILD_CREATE)
        self.sessions.append(session)
        self.identified.set()

    async def _resume(self, session, socket):
        while session.missed:
            await socket.send_str(session.missed.pop(0))
        session.socket, session.resumes = socket, session.resumes + 1
        await session.dispatch("RESUMED", {})
