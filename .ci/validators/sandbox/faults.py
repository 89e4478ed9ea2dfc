"""Makes chosen requests go wrong. An action takes the request; see Account.on."""

import json
import threading
from dataclasses import dataclass

from sandbox.protocol import Refusal

# Each service's own words, from its API reference's errors.
THROTTLED = {
    "athena": ("TooManyRequestsException", 400),
    "s3": ("SlowDown", 503),
    "s3tables": ("TooManyRequestsException", 429),
    "sts": ("Throttling", 400),
    "iam": ("Throttling", 400),
    "redshift": ("Throttling", 400),
}
DENIED = dict.fromkeys(["s3", "sts", "iam", "redshift"], ("AccessDenied", 403))
DENIED["s3tables"] = "AccessDeniedException", 403


class Disconnect(Exception):
    pass


def fail(request):
    raise Refusal("InternalFailure", "The request failed because of an unknown error.", 500)


def throttle(request):
    code, status = THROTTLED.get(request.service, ("ThrottlingException", 400))
    raise Refusal(code, "Rate exceeded", status)


def deny(request):
    code, status = DENIED.get(request.service, ("AccessDeniedException", 400))
    action = f"{request.service}:{request.operation}"
    raise Refusal(code, f"The user is not authorized to perform: {action}", status)


def disconnect(request):
    """Closes the connection with no reply."""
    raise Disconnect


@dataclass(eq=False)
class Fault:
    action: object
    where: object
    containing: str
    nth: int
    times: float
    after: bool
    seen: int = 0  # requests that matched
    fired: int = 0

    def matches(self, request):
        if callable(self.where):
            chosen = self.where(request)
        else:
            chosen = self.where in (None, request.service, request.operation, str(request))
        if not chosen or not self.containing:
            return chosen
        texts = [*request.statements, json.dumps(request.input, ensure_ascii=False)]
        return any(self.containing in text for text in texts)


class Faults:
    def __init__(self):
        self.armed = []
        self.lock = threading.Lock()

    @property
    def may_fire(self):
        return any(fault.fired < fault.times for fault in self.armed)

    def due(self, request):
        """Counts the request as it arrives, so that concurrent ones each have one number."""
        with self.lock:
            due = []
            for fault in self.armed:
                if fault.matches(request):
                    fault.seen += 1
                    if fault.nth <= fault.seen < fault.nth + fault.times:
                        fault.fired += 1
                        due.append(fault)
            return due
