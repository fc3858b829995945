"""All of Facedown's settings, fed by the environment. Importing this writes nothing to disk."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from campaigns.engine import limits
from config import environment as env
from config.folder import DATABASE_FILE, FULL_SYNC, stored_secret

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/, static/ and docs/ inside this package. A checkout has them beside it.
BASE_DIR = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
RULES_DIR = BASE_DIR / "docs" / "rules"
DATA_DIR = env.data_dir()

DEBUG = env.flag("FACEDOWN_DEBUG")
# The last choice serves tools that only import the settings. Commands store a key before they get here.
SECRET_KEY = env.text("FACEDOWN_SECRET_KEY") or stored_secret(DATA_DIR) or secrets.token_urlsafe(48)
OPEN_SIGNUPS = env.flag("FACEDOWN_OPEN_SIGNUPS")
QUOTA_CAMPAIGNS = env.number("FACEDOWN_QUOTA_CAMPAIGNS", 20)
QUOTA_MB = env.number("FACEDOWN_QUOTA_MB", 500)
DAILY_BACKUPS = env.number("FACEDOWN_DAILY_BACKUPS", 5)
PUBLIC_URL = env.origin("FACEDOWN_PUBLIC_URL")
TRUSTED_PROXIES = env.networks("FACEDOWN_PROXIES", env.LOOPBACK)
REDIS_URL = env.redis_url("REDIS_URL")
LISTEN_HOST = env.text("FACEDOWN_HOST", "0.0.0.0")

INSTALLED_APPS = [
    # Daphne's app only gives `runserver` its sockets, and is slow to import.
    *(["daphne", "servestatic"] if DEBUG else []),
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "campaigns",
    "campaigns.accounts",
    "campaigns.table",
    "campaigns.pictures",
    "campaigns.party",
    "campaigns.journal",
    "campaigns.questions",
    "campaigns.talk",
    "campaigns.notifications",
    "campaigns.imports",
    "campaigns.exports",
    "campaigns.site",
    "combat",
    "ships",
    "trade",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "config.static.CompressedStaticFiles",
    "config.middleware.GZipUnlessWebp",
    "config.middleware.page_headers",
    "config.middleware.secure_over_https",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "config.middleware.htmx_answers",
    # Last, and not async, so that all between here and the static files runs in one hop to a thread.
    "config.middleware.Faults",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {"environment": "campaigns.table.jinja.environment"},
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_ALLOW_ALL_ORIGINS = False
USE_I18N = False
TIME_ZONE = "UTC"

# Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]]
if _postgres := env.postgres("DATABASE_URL"):
    _postgres["OPTIONS"] = {
        "connect_timeout": 5,
        # The pool doubles its wait between tries until it gives up, so it is told to give up soon.
        "pool": {"min_size": 2, "max_size": 10, "timeout": 5, "reconnect_timeout": 3},
        **_postgres.get("OPTIONS", {}),
    }
    DATABASES = {"default": _postgres}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / DATABASE_FILE,
            # The sockets' thread keeps its connection. config.asgi closes those of requests.
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # A deferred transaction that turns to writing fails at once if another got there first.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": f"{FULL_SYNC}; PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
            },
        }
    }
    # A file, because threads cannot race on a database in memory. On a full disk no folder will do.
    with suppress(FileNotFoundError):
        _scratch = Path(tempfile.gettempdir())
        DATABASES["default"]["TEST"] = {"NAME": str(_scratch / f"facedown-test-{os.getpid()}.sqlite3")}

CHANNEL_LAYERS: dict[str, dict[str, Any]] = {"default": {"BACKEND": "config.layers.LocalLayer"}}
CACHES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    }
}
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        # Publishing ignores Redis's database numbers, so two sites on one Redis differ by prefix.
        "CONFIG": {"hosts": [REDIS_URL], "prefix": f"facedown:{_postgres.get('NAME', '')}:"},
    }
    CACHES["default"] = {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": REDIS_URL}
MANY_PROCESSES = bool(_postgres and REDIS_URL)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "tokenless": {"class": "config.logs.TokenHidingFormatter", "format": "%(asctime)s %(message)s"}
    },
    "handlers": {"terminal": {"class": "logging.StreamHandler", "formatter": "tokenless"}},
    "root": {"handlers": ["terminal"], "level": "WARNING"},
    "loggers": {
        **{name: {"level": "ERROR"} for name in ("django", "daphne", "psycopg.pool")},
        # Its warnings quote the address that was called, and a webhook's is a secret.
        "urllib3": {"level": "ERROR"},
        # A traceback a second while Redis is away, which config.server.redis reports once.
        "channels_redis": {"level": "CRITICAL"},
    },
}

# Accounts

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "login"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
# Cookies ignore ports, so the stock name would clash with any other Django site on this machine.
SESSION_COOKIE_NAME = "facedown_session"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60

# Guards

DATA_UPLOAD_MAX_MEMORY_SIZE = limits.REQUEST_BYTES
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
# On a LAN, phones come by whatever address or name leads here.
ALLOWED_HOSTS = (
    [urlsplit(PUBLIC_URL).hostname or "", "localhost", "127.0.0.1", "[::1]"] if PUBLIC_URL else ["*"]
)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
HTTPS = PUBLIC_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
# Browsers ignore this header over plain http, and complain of it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None
CSRF_FAILURE_VIEW = "config.views.stale_form"
if HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    # Facedown speaks for its own host name. Its neighbours and the browsers' preload list are the owner's.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
