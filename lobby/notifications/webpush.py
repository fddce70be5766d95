"""Web Push itself: our signing key, the services that we send to, and sending one message."""

import base64
import hashlib
import json
import logging
import re
from collections.abc import Mapping
from enum import Enum, auto
from functools import cache
from importlib.util import find_spec

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings

from lobby.models.notifications import ENDPOINT_LENGTH, PushSubscription

logger = logging.getLogger(__name__)

# A visitor supplies the address that we post to, so it must be a browser maker's own service.
SERVICES = (
    r"https://fcm\.googleapis\.com",  # Chrome and its relatives
    r"https://updates\.push\.services\.mozilla\.com",  # Firefox
    r"https://[a-z0-9-]+\.push\.apple\.com",  # Safari
    r"https://[a-z0-9-]+\.notify\.windows\.com",  # Edge
)
_PATH = r"/[A-Za-z0-9_.~%:/?=&+-]+"
TIMEOUT_SECONDS = 10
# How long a service keeps a message for a phone that is off.
KEEP_SECONDS = 3 * 24 * 60 * 60
_AUTH_BYTES = 16
_KEY_BYTES = 65


class Delivery(Enum):
    # Taken, or perhaps taken: either way it must not be sent again.
    DONE = auto()
    TRY_LATER = auto()
    # The subscription will never work again.
    DEAD = auto()


def is_available() -> bool:
    """Browsers allow notifications only under https."""
    return settings.PUBLIC_URL.startswith("https:") and _is_installed()


def is_known_service(endpoint: str) -> bool:
    known = (re.fullmatch(service + _PATH, endpoint) for service in SERVICES)
    return len(endpoint) <= ENDPOINT_LENGTH and any(known)


def are_keys(p256dh: str, auth: str) -> bool:
    """Whether a message can be encrypted for a browser that gave these."""
    try:
        point = _decode(p256dh)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        return (len(point), len(_decode(auth))) == (_KEY_BYTES, _AUTH_BYTES)
    except ValueError:
        return False


def public_key() -> str:
    """What a browser subscribes with. Its service then takes only messages that we have signed."""
    point = _private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


def send(subscription: PushSubscription, message: Mapping[str, str]) -> Delivery:
    """Faults are logged without their text, which would quote the secret address."""
    import requests
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    if not is_known_service(subscription.endpoint):
        return Delivery.DEAD
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    try:
        with requests.Session() as session:
            session.max_redirects = 0
            webpush(
                {"endpoint": subscription.endpoint, "keys": keys},
                json.dumps(message),
                vapid_private_key=Vapid(_private_key()),
                # Who is sending. The library takes no port here.
                vapid_claims={"sub": re.sub(r":\d+$", "", settings.PUBLIC_URL)},
                ttl=KEEP_SECONDS,
                timeout=TIMEOUT_SECONDS,
                requests_session=session,
            )
    except WebPushException as refusal:
        return _after_refusal(refusal.response.status_code)
    except requests.TooManyRedirects:
        return Delivery.DEAD
    except requests.RequestException as fault:
        logger.warning("A push service could not be reached: %s", type(fault).__name__)
        return Delivery.DONE if isinstance(fault, requests.ReadTimeout) else Delivery.TRY_LATER
    return Delivery.DONE


def _after_refusal(status: int) -> Delivery:
    if status not in (404, 410):  # these only mean that the browser has unsubscribed
        logger.warning("A push service answered %d.", status)
    return Delivery.TRY_LATER if status == 429 or status >= 500 else Delivery.DEAD


@cache
def _is_installed() -> bool:
    return find_spec("pywebpush") is not None


def _private_key() -> ec.EllipticCurvePrivateKey:
    # 31 bytes are always less than the curve's order.
    secret = hashlib.sha256(str(settings.PUSH_KEY).encode()).digest()[:31]
    return ec.derive_private_key(int.from_bytes(secret) + 1, ec.SECP256R1())


def _decode(text: str) -> bytes:
    if not re.fullmatch(r"[A-Za-z0-9_-]+={0,2}", text):
        raise ValueError("not base64url")
    return base64.urlsafe_b64decode(text + "==")
