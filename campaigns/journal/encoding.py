"""Every uploaded picture is decoded and encoded afresh, which drops its metadata and bounds its size."""

from io import BytesIO
from typing import IO

from PIL import Image, ImageOps

from blackletter.rules.outcome import Refusal

MOST_BYTES = 15 * 2**20
MOST_PIXELS = 52_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def reencoded(upload: IO[bytes], size: int, longest_side: int) -> bytes:
    too_large = Refusal("image_too_large", "A picture can be 15 MB and 50 megapixels at most.")
    if size > MOST_BYTES:
        raise too_large
    try:
        with Image.open(upload, formats=FORMATS) as picture:
            if picture.width * picture.height > MOST_PIXELS:
                raise too_large
            picture.thumbnail((longest_side, longest_side))
            upright = ImageOps.exif_transpose(picture)
            encoded = BytesIO()
            upright.convert("RGBA" if upright.has_transparency_data else "RGB").save(
                encoded, "WEBP", method=2
            )
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("not_an_image", "That is not a whole JPEG, PNG, WebP or GIF picture.") from None
    return encoded.getvalue()
