"""The part of GitHub's API that the action uses, on the loopback interface."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

BOT = {"login": "github-actions[bot]", "type": "Bot"}
PERSON = {"login": "reviewer", "type": "User"}
USERS = {"workflow": BOT, "fork": BOT, "personal": PERSON}
REFUSAL = {"message": "Resource not accessible by integration"}
LIST = "/repos/acme/shop/issues/7/comments"


class Comments(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.comments = []
        # What to answer instead, in turn: each a method, a status, headers and a message.
        self.faults = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def add(self, user, body):
        self.comments.append({"id": len(self.comments) + 1, "user": user, "body": body})

    def answer(self, method, address, token, body):
        url = urlsplit(address)
        if token not in USERS:
            return 401, {}
        if (method, url.path) == ("GET", "/user"):
            return (200, PERSON) if token == "personal" else (403, REFUSAL)
        if (method, url.path) == ("GET", LIST):
            query = {name: int(values[0]) for name, values in parse_qs(url.query).items()}
            size = min(query.get("per_page", 30), 100)
            return 200, self.comments[(query.get("page", 1) - 1) * size :][:size]
        if token == "fork":
            return 403, REFUSAL
        if len(body["body"]) > 65536:
            return 422, {}
        if (method, url.path) == ("POST", LIST):
            self.add(USERS[token], body["body"])
            return 201, {}
        for comment in self.comments:
            if (method, url.path) == ("PATCH", f"/repos/acme/shop/issues/comments/{comment['id']}"):
                comment["body"] = body["body"]
                return 200, {}
        return 404, {}


class Handler(BaseHTTPRequestHandler):
    def respond(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        token = self.headers.get("Authorization", "").removeprefix("Bearer ")
        faults, headers = self.server.faults, {}
        if faults and faults[0][0] == self.command:
            _, status, headers, message = faults.pop(0)
            answer = {"message": message}
            # A gateway can fail after the work is done.
            if status == 504:
                self.server.answer(self.command, self.path, token, body)
        else:
            status, answer = self.server.answer(self.command, self.path, token, body)
        if status is None:
            return
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    do_GET = do_POST = do_PATCH = respond

    def log_message(self, *_):
        pass
