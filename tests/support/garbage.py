"""What a broken or careless client might send. Every choice comes from a seeded `random.Random`."""

from urllib.parse import quote_from_bytes

WORDS = (
    *("", " ", "0", "1", "-1", "2", "on", "None", "1.5", "1e999", "NaN", "²", "٣", "1,000"),
    *(str(2**15), str(2**31), str(2**63), str(-(2**63) - 1), "9" * 15, "9" * 30, "9" * 5000),
    *("\0", "a\0b", "1\0", "\ud800", "\udfff1", "\r\nX: y", "\u202e", "\ufeff", "ß" * 24, "ﷺ" * 24),
    *("x" * 300, "'\"<&%s{0}\\", "../..", "//[", "http://[", "%", "a:b", "0001-01-01", "[" * 2000),
)
METHODS = ("HEAD", "PUT", "DELETE", "PATCH", "OPTIONS", "TRACE", "BREW")
HEADERS = (
    *("accept", "accept-encoding", "content-type", "cookie", "host"),
    *("if-none-match", "origin", "referer", "user-agent", "x-csrftoken", "x-forwarded-for"),
)
COOKIES = ("dicehall", "dicehall_class", "dicehall_link", "csrftoken", "sessionid", "messages")
FORM, MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data; boundary=B"
# Python has codecs that give lone surrogates, that always fail, and that give no text at all.
CHARSETS = ("utf-7", "utf-16", "unicode_escape", "idna", "undefined", "hex", "nonsense", "\0")
CONTENT_TYPES = (
    *("application/json", "multipart/form-data", "multipart/form-data; boundary=\xe9"),
    *(f"{kind}; charset={charset}" for kind in (FORM, MULTIPART) for charset in CHARSETS),
    *(f"{FORM}; name*={charset}''%41" for charset in CHARSETS),
)
PART_HEADERS = (
    *(f'; filename="{name}"' for name in ("", "..", "a.csv", "a.xlsx", "\0", "x" * 300, "&#0;")),
    *(f"; filename*={charset}''%41" for charset in CHARSETS),
    '; filename="a"\r\nContent-Transfer-Encoding: base64',
    '; filename="a"\r\nContent-Length: x\r\nContent-Type: a; charset=\xe9',
    "\r\nContent-Transfer-Encoding: base64",
    "; " * 2000,
)


def word(rng):
    """Bytes that may not even be UTF-8."""
    if rng.random() < 0.1:
        return rng.choice([rng.randbytes(rng.randint(1, 12)), b"+2AA-", rb"\ud800"])
    return rng.choice(WORDS).encode(errors="surrogatepass")


def header_value(rng):
    """A word as it could stand on one line of a request."""
    return word(rng).replace(b"\r\n", b" ")


def cookie_value(rng):
    """Django reads octal escapes in a quoted cookie, so one can hold any byte."""
    return '"' + "".join(f"\\{byte:03o}" for byte in word(rng)[:100]) + '"'


def json_value(rng):
    simple = [None, True, 0, 1, -1, 2**31, 10**400, 1.5, float("nan"), {}, {"a": []}]
    one = rng.choice([rng.choice(simple), rng.choice(WORDS)])
    return rng.choice([one, one, [one], [one, one]])


def urlencoded(fields):
    pairs = (f"{name}={quote_from_bytes(value)}" for name, value in fields.items())
    return "&".join(pairs).encode()


def multipart(rng, fields):
    """A form with an odd part or two, and often cut short."""
    parts = [
        b'--B\r\nContent-Disposition: form-data; name="%s"%s\r\n\r\n%s\r\n'
        % (name.encode(), rng.choice(PART_HEADERS).encode() * (rng.random() < 0.4), value)
        for name, value in {**fields, "file": word(rng)}.items()
    ]
    body = b"".join(parts) + b"--B--\r\n"
    return body[: rng.randrange(len(body))] if rng.random() < 0.3 else body
