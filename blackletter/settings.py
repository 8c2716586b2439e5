"""Django's settings. All that a host may change comes from the environment: see docs/hosting.md."""

from pathlib import Path
from urllib.parse import urlsplit

import environ

from blackletter.server.addresses import public_origin

env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout keeps them beside it.
BASE_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

# The command line fills in the key, the database and the LAN address before Django starts.
SECRET_KEY: str = env.str("BLACKLETTER_SECRET_KEY", "")
PUBLIC_URL = public_origin(env.str("BLACKLETTER_URL", ""))
LAN_URL: str = env.str("BLACKLETTER_LAN_URL", "")
SIGN_UP_OPEN: bool = env.str("BLACKLETTER_SIGN_UP", "").lower() in ("", "open")
PROXIES: str = env.str("BLACKLETTER_PROXIES", "") or "127.0.0.1,::1"
DEBUG = False

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.staticfiles",
    "django_htmx",
    "blackletter.accounts",
    "campaigns",
    "characters",
    "combat",
]
MIDDLEWARE = [
    "blackletter.server.middleware.CompressText",
    "csp.middleware.CSPMiddleware",  # outside the gatekeeper, whose refusals are pages too
    "blackletter.server.middleware.Gatekeeper",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
]
ROOT_URLCONF = "blackletter.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {"environment": "blackletter.jinja.environment"},
    }
]

THREADS = 10  # per process, each with a pooled connection at hand
DATABASES = {"default": env.db_url_config(env.str("DATABASE_URL", "") or "postgresql:///blackletter")}
DATABASES["default"]["OPTIONS"] = {
    "connect_timeout": 5,
    "prepare_threshold": 1,  # for campaigns.state.prepared alone
    **DATABASES["default"].get("OPTIONS", {}),
    # The pool soon gives up and tries afresh at the next request; left alone, it backs off for minutes.
    "pool": {"min_size": 2, "max_size": THREADS + 4, "timeout": 5, "reconnect_timeout": 1},
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign-in"
SESSION_ENGINE = "blackletter.accounts.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "blackletter.site.errors.csrf_failure"
CSRF_COOKIE_HTTPONLY = False  # panels are shared between viewers, so our script supplies the token

ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]"]
if LAN_URL:
    ALLOWED_HOSTS = ["*"]  # a machine has many names on its own network, and no link is built from them
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # Sub-domains and the browsers' preload list bind the host's other sites: not ours to decide.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

SECURE_REFERRER_POLICY = "same-origin"  # keeps links out of referrers; no-referrer would break form CSRF
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

MAX_REQUEST_BYTES = 64 * 2**20  # with its files; each kind of upload has a lower limit of its own
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 2**20  # without them
DATA_UPLOAD_MAX_NUMBER_FILES = 10

# blackletter.site.assets serves what these find, so there is no collectstatic step.
STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"linkless": {"()": "blackletter.server.logs.LinklessFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "linkless"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "psycopg.pool": {"level": "ERROR"},
    },
}
