"""What a phone needs to put the app on its home screen."""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from blackletter.site.assets import static


@require_safe
@cache_control(public=True, max_age=86400)
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {"src": static(f"icons/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    return JsonResponse(
        {
            "name": "Blackletter",
            "description": "A live table for Blackletter Fantasy and Life Dice",
            "start_url": "/",
            "display": "standalone",
            "background_color": "#f5eedd",
            "theme_color": "#f5eedd",
            "icons": icons,
        },
        content_type="application/manifest+json",
    )
