"""What the benchmark adds to the server: its unit of time, a count of queries, and a way to forget."""

from django.db.backends.signals import connection_created
from django.dispatch import receiver
from django.http import HttpResponse
from django.urls import path

from blackletter import urls
from blackletter.urls import handler400, handler403, handler404, handler500  # noqa: F401
from campaigns.recent import Recent
from campaigns.screens import pages, panels

queries = 0


def counted(execute, *arguments):
    global queries
    queries += 1
    return execute(*arguments)


@receiver(connection_created)
def count_queries(connection, **_):
    if counted not in connection.execute_wrappers:
        connection.execute_wrappers.append(counted)


def forget(request):
    """An action that is repeated from one state must not find its result drawn already."""
    panels._shells = Recent(panels.PANELS_IN_MEMORY)
    pages._last_built = Recent(pages.OPEN_PAGES_IN_MEMORY)
    return HttpResponse()


urlpatterns = [
    path("bench/empty", lambda request: HttpResponse()),
    path("bench/queries", lambda request: HttpResponse(str(queries))),
    path("bench/forget", forget),
    *urls.urlpatterns,
]
