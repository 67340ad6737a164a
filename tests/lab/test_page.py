"""The exported page, stepped through in a real browser."""

import html
import json
import re

import pytest

from othello.engines import Engine, Enter, Leaf, Leave, Line
from othello.engines.events import Iteration, Variation
from othello.engines.score import Kind, Score, Unit
from othello.lab import record_search
from othello.lab.export import as_html
from othello.lab.narration.sentences import sentence
from othello.model import Position, TreePosition
from othello.players.player import Turn
from tests.lab.browser import chromium
from tests.support import PASS8, WIPE9, after

MARKUP = '</script><!--<img src=x onerror="document.title=1"> & é {{search}}'
# Presses Right through every step of each frame, then goes back and clicks, noting what shows.
DRIVER = """<script>onload = () => {
  const report = Array.from(frames, frame => {
    const page = frame.document, all = query => [...page.querySelectorAll(query)], errors = [];
    frame.onerror = message => errors.push(message);
    const press = key => page.dispatchEvent(new frame.KeyboardEvent("keydown", { key }));
    const look = () => ({
      sentence: all("#sentence")[0].textContent,
      cards: all("#tree g").map(card => [...card.querySelectorAll("text")].map(t => t.textContent)),
      skipped: all("#tree .skipped").map(card => card.textContent),
      board: all("#board .square").map(square => square.classList[1]).join(""),
      lit: all("#code .lit").map(line => line.textContent.trim()).join(),
    });
    const steps = [look()];
    while (!all("#next")[0].disabled) press("ArrowRight"), steps.push(look());
    all("#back")[0].click();
    const back = look();
    all("#tree g")[0]?.dispatchEvent(new frame.MouseEvent("click", { bubbles: true }));
    const clicked = look();
    press("End");
    const panels = Object.fromEntries(all("#tabs button").map(({ textContent }, index) =>
      (all("#tabs button")[index].click(),
       [textContent, all("#code div").map(row => row.textContent)])));
    const fetched = frame.performance.getEntriesByType("resource").length + all("img").length;
    return { steps, back, clicked, panels, errors, fetched, title: page.title };
  });
  document.body.textContent = JSON.stringify(report);
};</script>"""


def talkative(position, limits):
    yield from (Enter(None), Enter(19), Leaf(1, note=MARKUP), Leave(1), Leave(1))
    return Line(1, (19,))


def by_iterations(position, limits):
    for depth in 1, 2:
        yield Iteration(depth, (Variation((19,), Score(depth, Unit.DISCS, Kind.ESTIMATE)),))
    return Line(2, (19,))


def silent(position, limits):
    yield from ()
    return Line(0, (19,))


SEARCHES = {
    "book": ("alphabeta", TreePosition.parse("[[3,12,8],[2,4,6],[14,5,2]]")),
    "dp": ("dp:depth=3", Position.start()),
    "deepening": ("deepening:depth=2", after(PASS8)),
    "tactician": ("tactician", after("e6f6c4c3g6e7c2b3e8b2")),
    "mcts": ("mcts:playouts=12", Turn(Position.start(6), seed=1)),
    "over": ("minimax", after(WIPE9)),
    **{
        search.__name__: (Engine("", "", search), Position.start())
        for search in (talkative, by_iterations, silent)
    },
}


@pytest.fixture(scope="module")
def visits(tmp_path_factory):
    """Each search's tree, and what its page showed."""
    trees = {name: record_search(*search) for name, search in SEARCHES.items()}
    pages = ("\n".join(as_html(tree, MARKUP, engine=name)) for name, tree in trees.items())
    frames = (f'<iframe width=1200 srcdoc="{html.escape(page)}"></iframe>' for page in pages)
    harness = tmp_path_factory.mktemp("page") / "harness.html"
    harness.write_text(f"<!doctype html>{DRIVER}{''.join(frames)}", encoding="ascii")
    body = re.search(r"<body>(.*)</body>", chromium(harness, "--dump-dom"), re.DOTALL)[1]
    return dict(
        zip(trees, zip(trees.values(), json.loads(html.unescape(body)), strict=True), strict=True)
    )


@pytest.mark.parametrize("name", SEARCHES)
def test_every_step_has_the_labs_sentence_and_nothing_is_fetched(visits, name):
    tree, page = visits[name]
    told = [sentence(tree, step) for step in range(tree.steps) or [-1]]
    assert [step["sentence"] for step in page["steps"]] == told
    assert page["back"] == page["steps"][-2:][0]
    assert (page["errors"], page["fetched"], page["title"]) == ([], 0, MARKUP)


def test_pruning_shows_when_it_happens_and_not_before(visits):
    tree, page = visits["book"]
    before, cutoff = page["steps"][tree.cutoffs[0] - 1 :][:2]
    assert (before["skipped"], cutoff["skipped"]) == ([], ["I4", "J6"])
    assert ["▼C", "≤2", "α=3 β=2"] in cutoff["cards"] and "Cutoff" in cutoff["lit"]
    assert sorted(int(card[1]) for card in page["steps"][0]["cards"] if card[1]) == [
        2,
        2,
        3,
        4,
        5,
        6,
        8,
        12,
        14,
    ]
    assert cutoff["board"] == ""
    assert page["clicked"]["sentence"] == sentence(tree, tree.entered(2))


def test_it_has_the_pseudocode_and_the_table(visits):
    tree, page = visits["dp"]
    assert list(page["panels"]) == ["Pseudocode", "Source", "Table"]
    assert page["steps"][tree.hits[0]]["lit"] == "return it"
    assert len(page["panels"]["Table"]) == len(tree.stores)
    assert list(visits["book"][1]["panels"]) == ["Source"]


def test_the_board_is_that_of_the_node_at_work(visits):
    tree, page = visits["dp"]
    boards = [str(tree.position(tree.current(step)))[:64] for step in range(tree.steps)]
    assert [step["board"] for step in page["steps"]] == boards
    assert any(card[-1] == "DP HIT!" for card in page["steps"][tree.hits[0]]["cards"])


def test_playouts_are_counted_as_they_end(visits):
    _, page = visits["mcts"]
    roots = [next(card for card in step["cards"] if "root" in card[0]) for step in page["steps"]]
    assert [root[2] for root in roots[3::4]] == [str(count) for count in range(1, 13)]


def test_an_engines_words_stay_text(visits):
    assert MARKUP in visits["talkative"][1]["steps"][2]["sentence"]


def test_a_large_search_is_folded_and_says_so(monkeypatch):
    monkeypatch.setattr("othello.lab.export.html.PAGE_NODES", 20)
    page = "\n".join(as_html(record_search("minimax", Position.start()), "Minimax"))
    search = json.loads(re.search(r'application/json">(.*?)</script>', page)[1])
    assert len(search["nodes"]) == 1 + 4 + 12 and "below 2 moves are folded" in search["notes"][0]
    assert "found in 317 nodes" in search["steps"][-1][1] and "://" not in page
