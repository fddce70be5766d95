"""Django's settings. Whatever an operator may change is read from the environment.

docs/settings.md lists the variables. Importing this module writes nothing.
"""

from datetime import timedelta
from pathlib import Path

from django.utils.functional import lazy
from platformdirs import user_data_dir

from config import environment as env
from config.data_folder import stored_secret_key

# What an operator may set

DATA_DIR = (
    Path(env.text("DICEHALL_DATA", user_data_dir("dicehall", appauthor=False)))
    .expanduser()
    .absolute()
)
SECRET_KEY = env.text("DICEHALL_SECRET_KEY") or lazy(stored_secret_key, str)(DATA_DIR)
PUSH_KEY = lazy(stored_secret_key, str)(DATA_DIR, "push_key")
DATABASES = {
    "default": env.database(
        "DATABASE_URL",
        sqlite_file=DATA_DIR / "dicehall.sqlite3",
        pool_size=env.number("DICEHALL_DATABASE_CONNECTIONS", 8, lowest=5, highest=200),
    )
}
REDIS_URL = env.redis_url("REDIS_URL")
PUBLIC_URL = env.origin("DICEHALL_PUBLIC_URL")
EXTRA_HOSTS = env.host_names("DICEHALL_EXTRA_HOSTS")
TRUSTED_PROXIES = env.networks("DICEHALL_TRUSTED_PROXIES", "127.0.0.1,::1" if PUBLIC_URL else "")
RATE_LIMITS = env.switch("DICEHALL_RATE_LIMITS", "on")
RETENTION_DAYS = env.number("DICEHALL_RETENTION_DAYS", 365, lowest=1, highest=36500)
CLASS_PASSPHRASE = env.text("DICEHALL_CLASS_PASSPHRASE")
TIME_ZONE = env.time_zone("DICEHALL_TIME_ZONE")
SITE_NAME = env.text("DICEHALL_SITE_NAME")
CONTACT = env.text("DICEHALL_CONTACT")
PUBLIC_ROOMS = env.switch("DICEHALL_PUBLIC_ROOMS", "on")
BACKUP_DAYS = env.number("DICEHALL_BACKUP_DAYS", 7, lowest=0, highest=3650)
OIDC_ISSUER = env.issuer("DICEHALL_OIDC_ISSUER")
OIDC_CLIENT_ID = env.text("DICEHALL_OIDC_CLIENT_ID")
OIDC_CLIENT_SECRET = env.text("DICEHALL_OIDC_CLIENT_SECRET")
OIDC_STAFF = env.phrases("DICEHALL_OIDC_STAFF")

# What `serve` sets from its arguments

LISTEN_HOST = "127.0.0.1"
LAN = False

# The application

DEBUG = False
ROOT_URLCONF = "config.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
USE_TZ = True

# An earlier app's commands, templates and static files replace a later one's.
INSTALLED_APPS = [
    "config",
    "lobby.apps.LobbyConfig",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
]

# Sessions and accounts are lazy, so they cost a player's request no query. The last middleware is
# synchronous, which lets Django run all of them in one hop to a thread instead of two hops each.
MIDDLEWARE = [
    "lobby.web.security.security_middleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "lobby.languages.choosing.language_middleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
    "lobby.web.answers.wrong_method_middleware",
    "lobby.web.outages.OutageMiddleware",
    "lobby.web.visitors.visitor_middleware",
]

# A checkout has templates/ and static/ at its top; the wheel has them inside lobby/.
_ROOT = Path(__file__).resolve().parent.parent
_ASSETS = _ROOT / "lobby" if (_ROOT / "lobby" / "templates").is_dir() else _ROOT

TEMPLATES = [
    {
        "BACKEND": "config.templates.Templates",
        "NAME": "django",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,  # Django wraps both loaders in its cached one
        "OPTIONS": {
            "libraries": {"history": "lobby.admin.tags", "static": "lobby.templatetags.fixed"},
            "builtins": [
                "django.templatetags.i18n",
                "lobby.templatetags.art",
                "lobby.templatetags.fixed",
                "lobby.templatetags.languages",
                "lobby.templatetags.words",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "lobby.web.context_processors.site",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "config.static_files.VersionedStorage"},
}

# Languages. LANGUAGE_CODE is the source's, which commands, logs and the admin keep to.

LANGUAGE_CODE = "en"
# The site's own folder can mend a word or add a language.
CATALOGUE_DIRS = [_ROOT / "lobby" / "locale", DATA_DIR / "locale"]
LANGUAGE_CODES = env.languages_in(CATALOGUE_DIRS)
SITE_LANGUAGE = env.one_of("DICEHALL_LANGUAGE", LANGUAGE_CODES)

# Security

_HTTPS = PUBLIC_URL.startswith("https:")

ALLOWED_HOSTS = ["*"]  # a list cannot say "any numeric address"; lobby.web.security checks the host
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "lobby.web.answers.csrf_failure"
CSRF_COOKIE_SECURE = _HTTPS
SESSION_COOKIE_SECURE = _HTTPS
SESSION_COOKIE_AGE = 12 * 60 * 60
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _HTTPS else None
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _HTTPS else 0
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _HTTPS else None  # an error on plain HTTP
SILENCED_SYSTEM_CHECKS = [
    "templates.W003",  # our `static` library stands in for Django's on purpose
    "security.W005",  # HSTS for subdomains, and...
    "security.W021",  # ...its preload list, are for the domain's owner to choose
    "security.W008",  # lobby.web.security redirects to https, sparing localhost and /healthz
]

# Admins

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "admin/locked_out.html"
AXES_CLIENT_IP_CALLABLE = "lobby.web.address.client_address"

# Logs

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "config.logs.DiscreetFormatter"}},
    "filters": {"once": {"()": "config.logs.NoEchoes"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "discreet", "filters": ["once"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "config": {"level": "INFO"},
        "lobby": {"level": "INFO"},
        "django": {"handlers": [], "level": "WARNING"},
        # Below these levels each would quote a visitor's address, path or typing.
        "django.request": {"level": "ERROR"},
        "django.security": {"level": "CRITICAL"},
        "daphne": {"level": "ERROR"},
        "axes": {"level": "ERROR"},
        "channels_redis": {"level": "CRITICAL"},  # a traceback a second while Redis is down
        "psycopg.pool": {"level": "ERROR"},
    },
}
