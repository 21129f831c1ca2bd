"""Django's settings. With nothing set they are a laptop's; docs/commands.md lists the variables that change them."""

from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from capicua import __version__, environment
from capicua.home import open_home, secret_key
from capicua.server import logs
from capicua.server.static_files import fingerprint, static_folders
from capicua.translations import LOCALE, compile_translations
from tournaments import limits

VERSION = __version__
PACKAGE = Path(__file__).resolve().parent
HOME = open_home()

SECRET_KEY = secret_key(HOME)
DEBUG = False
REDIS_URL = environment.redis_url()
PUBLIC_URL = environment.public_url()
PROXIES = environment.proxies()
ALLOWED_HOSTS = environment.allowed_hosts()
if PUBLIC_URL:
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    # uvicorn reads X-Forwarded-Proto, from PROXIES alone. SECURE_PROXY_SSL_HEADER would believe anyone.
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_HSTS_SECONDS = int(timedelta(days=365).total_seconds())
    # These ask for HSTS on every subdomain, and in browsers' built-in lists. Both would bind a federation's other
    # sites, for a year or more, so they are for the domain's owner to choose.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
PRACTICE = environment.practice()

OWN_APPS = [
    "capicua",
    "seasons",
    "publishing",
    "files",
    "desk",
    "scoring",
    "gameplay.online",
    "gameplay",
    "tournaments",
    "common",
    "live",
]
INSTALLED_APPS = [
    *OWN_APPS,
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_filters",
    "django_tables2",
    "drf_spectacular",
    "rest_framework",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "common.long_work.following_work",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "common.dialects.keep_to_the_request",
    "capicua.server.vanished_file.refuse_without_the_file",
    "common.middleware.SlashMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "tournaments.old_addresses.OldAddressMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
    "common.sendings.OnceMiddleware",
]
if PUBLIC_URL:
    MIDDLEWARE.insert(0, "capicua.server.middleware.secure_cookies")
if PUBLIC_URL or REDIS_URL:
    MIDDLEWARE.insert(0, "capicua.server.middleware.health_first")

ROOT_URLCONF = "capicua.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

DATABASES = {"default": environment.database(HOME)}
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    # Long work tells its progress from another process.
    "progress": {"BACKEND": "django.core.cache.backends.filebased.FileBasedCache", "LOCATION": str(HOME / "progress")},
}
if REDIS_URL:
    CACHES["default"] = CACHES["progress"] = {
        "BACKEND": "capicua.server.cluster.cache.SoftCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": "capicua",
    }

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # The wheel carries the templates inside this package.
        "DIRS": [next(path for path in (PACKAGE / "templates", PACKAGE.parent / "templates") if path.is_dir())],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "capicua.template_tags"],
        },
    }
]
FORM_RENDERER = "capicua.template_tags.FormRenderer"

# No page uses the libraries' static files, which would only slow the first start.
STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
STATICFILES_DIRS = static_folders(OWN_APPS)
SERVESTATIC_USE_BROTLI = SERVESTATIC_USE_ZSTD = False
# The address changes with the content, so phones may keep these files for good, and have them when offline.
STATIC_URL = f"/static/{fingerprint(STATICFILES_DIRS)}/"

AUTH_USER_MODEL = "tournaments.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
# By name and address together: a whole hall may share one address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_CLIENT_IP_CALLABLE = "common.rate_limits.client_ip"
AXES_ENABLE_RETRY_AFTER_HEADER = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
# It stores the fields of a failed attempt, and `next` may be an invitation's link.
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "next"]

# Many addresses hold a secret. With "no-referrer" a form would lose its Origin too, and be refused.
SECURE_REFERRER_POLICY = "strict-origin"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.REQUEST_BYTES
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español"), ("pl", "Polski")]
LANGUAGE_COOKIE_AGE = int(timedelta(days=365).total_seconds())
LOCALE_PATHS = [LOCALE]
compile_translations()
TIME_ZONE = "UTC"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "tournaments.accounts.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PARSER_CLASSES": ["common.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "common.api.answer_refusal",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Capicúa",
    "VERSION": VERSION,
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    "GET_LIB_DOC_EXCLUDES": "capicua.api_schema.undescribed_bases",
    # Enums stay beside their fields: several fields share a name and differ in their values.
    "POSTPROCESSING_HOOKS": ["capicua.api_schema.complete_schema"],
}

LOGGING = logs.configuration(as_json=bool(REDIS_URL))
