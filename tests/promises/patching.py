"""Applying a patch to a page without a browser."""

from lxml import html as lxml


def applied(html, steps):
    """As `apply` in static/js/live/2-patching.js, which test_morphing.py holds to the same result."""
    holder = lxml.fragment_fromstring(html, create_parent="div")
    found = {node.get("id"): node for node in holder.xpath(".//*[@id]")}
    for step in steps:
        if "order" in step:
            old = {key: found[key] for key in step["was"]}
            parent = old[step["was"][0]].getparent()
            place, tail = parent.index(old[step["was"][0]]), old[step["was"][-1]].tail
            for key, node in old.items():
                assert node.getparent() is parent, f"{key} is not beside the rest of its slot"
                parent.remove(node)
            new = [old[key] if key in old else _node(step["added"][key]) for key in step["order"]]
            for node in new:
                node.tail = tail if node is new[-1] else None
            parent[place:place] = new
        else:
            old, new = found[step["id"]], _node(step["html"])
            new.tail = old.tail
            old.getparent().replace(old, new)
    return lxml.tostring(holder, encoding="unicode")


def _node(html):
    return lxml.fragment_fromstring(str(html))
