"""The app's own settings, with the probes' addresses ahead of its own."""

from blackletter.settings import *  # noqa: F403

ROOT_URLCONF = "tests.bench.probes"
