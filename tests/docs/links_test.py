"""Every relative link and anchor of the manual leads somewhere.

TACTUS_MANUAL names a copy to check in place of the checkout's, such as an
installed one.
"""
import os
import re
import tempfile
import unittest
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

ROOT = Path(os.environ.get("TACTUS_MANUAL", Path(__file__).parents[2]))
LINK = re.compile(r'\]\(([^)\s]+)[^)]*\)|\b(?:src|href)="([^"]+)"')


def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text("utf-8"),
                  flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """As GitHub makes them of headings."""
    seen = Counter()
    for heading in re.findall(r"^#+ +(.+)", prose(page), re.MULTILINE):
        words = re.sub(r"\]\([^)]*\)", "", heading).strip().lower()
        slug = re.sub(r"[^\w -]", "", words).replace(" ", "-")
        yield f"{slug}-{seen[slug]}" if seen[slug] else slug
        seen[slug] += 1


def links(page):
    """Each relative link, with the file that it names and its anchor."""
    for match in LINK.finditer(re.sub(r"`[^`\n]*`", "", prose(page))):
        link = match[1] or match[2]
        url = urlsplit(link)
        if not url.scheme:
            file = page.parent / unquote(url.path) if url.path else page
            yield link, file.resolve(), unquote(url.fragment)


def broken(page):
    return [link for link, file, anchor in links(page)
            if not file.exists()
            or anchor and file.suffix == ".md" and anchor not in anchors(file)]


class Links(unittest.TestCase):
    maxDiff = None
    pages = [ROOT / "README.md", ROOT / "CHANGELOG.md",
             *sorted(ROOT.glob("docs/**/*.md"))]

    def test_every_link_resolves(self):
        self.assertEqual([f"{page.name}: {link}" for page in self.pages
                          for link in broken(page)], [])

    def test_broken_links_are_found(self):
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder, "a.md")
            page.write_text(
                "# The `C++` way, again\n## Twice\n## Twice\n"
                "[a](#the-c-way-again) [b](a.md#twice-1) [c](https://x.test)\n"
                "`[d](code)`\n```sh\n# comment [e](fenced)\n```\n"
                '[f](#comment) [`g`](b.md) ![h](h.png) <img src="i.png">\n')
            self.assertEqual(broken(page),
                             ["#comment", "b.md", "h.png", "i.png"])


if __name__ == "__main__":
    unittest.main()
