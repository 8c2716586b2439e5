"""The reference's pages. None reads the database or the request's user."""

from fractions import Fraction
from functools import cache
from math import floor

from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from blackletter.reference.books import BOOKS, Book
from blackletter.reference.search import LONGEST_QUERY, search


def one_decimal(number: Fraction) -> str:
    """Rounded exactly, with halves going up."""
    whole, tenths = divmod(floor(number * 10 + Fraction(1, 2)), 10)
    return f"{whole}.{tenths}"


def _book(slug: str) -> Book:
    if slug not in BOOKS:
        raise Http404
    return BOOKS[slug]


@require_safe
def shelf(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    within = BOOKS.get(request.GET.get("game", ""))
    too_long = len(query) > LONGEST_QUERY
    context = {
        "books": BOOKS.values(),
        "within": within,
        "query": query,
        "refusal": f"A search can be {LONGEST_QUERY} characters long at most." if too_long else "",
        "hits": [] if too_long else search([within] if within else BOOKS.values(), query),
    }
    template = "reference/hits.html" if "fragment" in request.GET else "reference/shelf.html"
    return HttpResponse(render_to_string(template, context))


@cache
def _book_html(book: Book) -> str:
    return render_to_string("reference/book.html", {"book": book})


@cache
def _odds_html(book: Book) -> str:
    context = {"book": book, "one_decimal": one_decimal, **book.odds()}
    return render_to_string(f"reference/odds/{book.slug}.html", context)


@require_safe
def book(request: HttpRequest, slug: str) -> HttpResponse:
    return HttpResponse(_book_html(_book(slug)))


@require_safe
def odds(request: HttpRequest, slug: str) -> HttpResponse:
    return HttpResponse(_odds_html(_book(slug)))


@require_safe
def summary(request: HttpRequest, slug: str) -> HttpResponse:
    return HttpResponse(render_to_string(f"print/summaries/{slug}.html", {"book": _book(slug)}))
