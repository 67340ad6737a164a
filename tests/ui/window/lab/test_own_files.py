from pathlib import Path

import pytest

from tests.lab.trees import PLAIN_ALPHA_BETA

FRONTIER = Path(__file__).parents[4] / "examples" / "frontier.py"
SIMPLE = "def choose(position):\n    return position.legal_moves()[-1]\n"


@pytest.fixture
def own_file(tmp_path):
    def write(source, name="ada.py"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(source, encoding="utf-8")
        return tmp_path / name

    return write


def test_a_file_is_opened_from_the_menu_and_stays_on_it(lab, own_file):
    lab.open("greedy")
    for name in ("ada/mine.py", "ben/mine.py"):
        lab.press("n")
        lab.click("Open a .py file…")
        lab.paste(str(own_file(SIMPLE, name)))
        lab.press("enter")
    lab.press("n")
    lab.click("ada/mine.py")
    assert Path(lab.session.main.spec.name).parts[-2:] == ("ada", "mine.py")


def test_an_engine_that_only_names_its_move_is_given_no_tree_and_no_figure(lab, own_file):
    lab.open("greedy")
    lab.drop(own_file(SIMPLE))
    lab.searched()
    lab.press("end")
    assert lab.shows("ada gave e6 without reporting a search")
    assert not any("node" in text for text in lab.texts())


def test_a_file_that_cannot_be_imported_says_so_once_and_can_be_mended(lab, own_file):
    lab.open(str(own_file("def choose(position)\n")))
    assert " ".join(lab.texts()).count("SyntaxError") == 1
    assert lab.shows("Mend the file and save it")
    own_file(SIMPLE)
    lab.app.frame()
    lab.searched()
    assert lab.shows("gave e6") and not lab.shows("SyntaxError")


def test_a_file_is_searched_again_when_it_is_saved_but_not_while_it_is_missing(lab, own_file):
    path = own_file(SIMPLE)
    lab.open(str(path))
    path.unlink()
    lab.press("end")
    assert lab.shows("gave e6")
    own_file(SIMPLE.replace("[-1]", "[0]"))
    lab.app.frame()
    lab.searched()
    lab.press("end")
    assert lab.shows("gave d3")


def test_a_dropped_heuristic_shows_how_a_leaf_adds_up(lab):
    lab.open("minimax:depth=1")
    lab.drop(FRONTIER)
    lab.searched()
    lab.control.seek(lab.tree.leaves[0])
    lab.wait(lambda: lab.shows("frontier discs −1 × (4 − 1)  =  −3"))
    assert lab.session.main.spec.name == "minimax"


def test_a_fault_in_explain_is_told_and_spoils_nothing(lab, own_file):
    source = "def evaluate(position):\n    return 0\ndef explain(position):\n    return 1 / 0\n"
    lab.open(f"minimax:depth=1,heuristic={own_file(source)}")
    lab.control.seek(lab.tree.leaves[0])
    lab.wait(lambda: lab.shows("ZeroDivisionError"))
    assert lab.tree.nodes == 5 and not lab.session.main.error


def test_a_window_that_is_not_swapped_is_shown_at_the_call_that_hands_it_down(lab, own_file):
    source = PLAIN_ALPHA_BETA.replace("-beta, -alpha", "-alpha, -beta")
    lab.open(f"{own_file(source)}:depth=3")
    lab.press("end")
    lab.click("Show it")
    assert lab.shows("This window is the wrong way round: ")
    assert "-alpha, -beta" in source.splitlines()[lab.tree.site(lab.control.playback.step).line - 1]


def test_a_file_is_compared_at_the_same_depth_with_its_own_evaluate(lab, own_file):
    lab.resize(1044, 653)
    lab.open("alphabeta:depth=3", "f5d6c4", seed=3)
    lab.drop(own_file(PLAIN_ALPHA_BETA))
    lab.press("c")
    lab.searched()
    lab.press("end")
    assert lab.shows("ada, depth 3") and lab.shows("Alpha-beta, depth 3")
    assert lab.shows("Both choose") and lab.shows("Both take")
    assert lab.shows("Its own") and lab.shows("Its own order") and lab.cut_short() == []
    assert not lab.session.shuffles_root
    lab.press("r")
    assert not lab.widget("Mobility").on


def test_a_file_whose_evaluate_takes_a_colour_is_compared_with_the_usual_heuristic(lab, own_file):
    source = PLAIN_ALPHA_BETA.replace("def evaluate(position)", "def evaluate(position, colour)")
    source = source.replace("return evaluate(position)", "return evaluate(position, position.turn)")
    lab.open(f"{own_file(source)}:depth=2")
    lab.press("c")
    lab.searched()
    assert [search.error for search in lab.session.searches] == ["", ""]
    assert lab.session.heuristic == "mobility"


@pytest.mark.parametrize("name", ["heuristic", "score"])
def test_a_heuristic_is_lent_to_the_rival_by_any_of_its_usual_names(lab, own_file, name):
    file = own_file(PLAIN_ALPHA_BETA.replace("evaluate(", f"{name}("))
    lab.open(f"{file}:depth=2")
    lab.press("c")
    lab.searched()
    assert lab.session.rival.spec.options["heuristic"] == str(file)
    assert [search.error for search in lab.session.searches] == ["", ""]


@pytest.mark.parametrize("takes", ["(position, bounds)", "(position,  # to move\n    limits)"])
def test_code_that_takes_limits_by_any_name_is_offered_both(lab, own_file, takes):
    lab.open(str(own_file(SIMPLE.replace("(position)", takes))))
    assert lab.widget("Mobility").enabled and lab.widget("Natural order").enabled


def test_plain_code_is_offered_no_heuristic_and_no_order_that_it_would_ignore(lab, own_file):
    lab.open(f"{own_file(PLAIN_ALPHA_BETA)}:depth=2")
    assert not lab.widget("Its own").enabled and not lab.widget("Its own order").enabled
    lab.press("c")  # where the rival takes the heuristic
    assert lab.widget("Its own").enabled and not lab.widget("Its own order").enabled
