"""Loads an export with a real reader of its format, and prints what that reader found.

Usage: read_export.py FORMAT PATH
Prints JSON: "events" (ids), "links" ([cause, effect] pairs) and "texts" (what a person would see).
"""

import csv
import html.parser
import json
import os
import pathlib
import shutil
import subprocess
import sys
import tempfile

HERE = pathlib.Path(__file__).parent


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, timeout=120).stdout.decode()


def read_prov(path):
    import prov.model

    document = prov.model.ProvDocument.deserialize(path)
    declared = {record.identifier for record in document.get_records(prov.model.ProvElement)}
    for relation in document.get_records(prov.model.ProvRelation):
        assert set(relation.args[:2]) <= declared, f"{relation} dangles"
    activities = list(document.get_records(prov.model.ProvActivity))
    assert all(activity.get_startTime() for activity in activities), "a time was not understood"
    return (
        [activity.identifier.localpart for activity in activities],
        [[end.localpart for end in link.args[::-1]] for link in document.get_records(prov.model.ProvCommunication)],
        [str(value) for record in document.get_records(prov.model.ProvElement) for _, value in record.attributes],
    )


def read_graphml(path):
    import networkx

    graph = networkx.read_graphml(path, force_multigraph=True)
    return graph.nodes, graph.edges(), [graph.graph["digest"], *(text for _, text in graph.nodes(data="_text"))]


def read_dot(path):
    graph = json.loads(output_of("dot", "-Tjson", path))
    names = [node["name"] for node in graph["objects"]]
    drawn = [" ".join(step["text"] for step in one["_ldraw_"] if "text" in step) for one in [graph, *graph["objects"]]]
    return names, [[names[edge["tail"]], names[edge["head"]]] for edge in graph["edges"]], drawn


def read_jsonl(path):
    records = [json.loads(line) for line in open(path, encoding="utf-8")]
    events = [record for record in records if "kind" in record]
    links = [[cause["event"], event["id"]] for event in events for cause in event["causes"]]
    return [event["id"] for event in events], links, [record["name"] for record in records if "entity" in record]


def read_csv(path):
    rows = list(csv.DictReader(open(path, encoding="utf-8", newline="")))
    links = [[cause.split(":")[0], row["id"]] for row in rows for cause in row["causes"].split()]
    return [row["id"] for row in rows], links, [cell for row in rows for cell in row.values()]


def read_gedcom(path):
    return json.loads(output_of("perl", HERE / "read_gedcom.pl", path))


def read_twee(path):
    events, links, texts = json.loads(output_of("node", HERE / "read_twee.mjs", path))
    return events, links, [html.unescape(text) for text in texts]


class Page(html.parser.HTMLParser):
    """A page's elements, addresses, text and table rows."""

    def __init__(self, markup):
        super().__init__()
        self.tags, self.ids, self.addresses, self.texts, self.rows = set(), set(), [], [], []
        self.cell = None
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.tags.add(tag)
        self.ids.add(attributes.get("id"))
        self.addresses += [attributes[name] for name in ("href", "src") if name in attributes]
        if tag == "tr":
            self.rows.append([])
        elif tag == "td":
            self.cell = []
            self.rows[-1].append(self.cell)

    def handle_endtag(self, tag):
        if tag == "td":
            self.cell = None

    def handle_data(self, data):
        self.texts.append(data)
        if self.cell is not None:
            self.cell += data.replace("#", "").split()

    def timeline(self):
        assert not self.tags & {"script", "img", "em", "code"}, "a name became markup"
        rows = [row for row in self.rows if row]
        links = [[cause, row[0][0]] for row in rows for cause in row[3] if cause.isdigit()]
        return [row[0][0] for row in rows], links, self.texts


def read_md(path):
    import markdown_it

    page = Page(markdown_it.MarkdownIt().enable("table").render(pathlib.Path(path).read_text(encoding="utf-8")))
    assert not page.addresses, "a name became a link"
    return page.timeline()


def rendered(path):
    """The page as Chromium builds it."""
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
    flags += " disable-sync dump-dom" + (" no-sandbox" if os.geteuid() == 0 else "")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        options = [f"--{flag}" for flag in flags.split()] + [f"--user-data-dir={profile}", "--log-level=3"]
        options.append("--host-resolver-rules=MAP * ~NOTFOUND")
        return Page(output_of(shutil.which("chromium"), *options, pathlib.Path(path).absolute().as_uri()))


def read_html(path):
    page = rendered(path)
    assert all(address[0] == "#" and address[1:] in page.ids for address in page.addresses), "a link leads nowhere"
    return page.timeline()


def read_encyclopedia(path):
    folder = pathlib.Path(path)
    pages = {file.name: Page(file.read_text(encoding="utf-8")) for file in folder.glob("*.html")}
    pages["person-1.html"] = rendered(folder / "person-1.html")
    linked = {"index.html"}
    for name, page in pages.items():
        for file, _, anchor in (address.partition("#") for address in page.addresses):
            file = file or name
            assert (folder / file).is_file() and (not anchor or anchor in pages[file].ids), f"{name} has a broken link"
            linked |= {file} - {name}
    assert linked >= set(pages), "nothing links to a page"
    events, links, texts = zip(*(page.timeline() for page in pages.values()))
    return set(sum(events, [])), {tuple(link) for link in sum(links, [])}, sum(texts, [])


if __name__ == "__main__":
    events, links, texts = globals()[f"read_{sys.argv[1]}"](sys.argv[2])
    found = {"events": sorted(map(int, events)), "links": sorted([int(a), int(b)] for a, b in links), "texts": texts}
    json.dump(found, sys.stdout)
