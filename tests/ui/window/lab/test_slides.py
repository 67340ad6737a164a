from xml.etree import ElementTree

import pygame

from othello.ui.window.views.board_colors import board_style


def save(lab, path):
    lab.press("ctrl+s", "ctrl+backspace")
    lab.paste(str(path))
    lab.press("enter")
    return path


def labels(path):
    return [text.text for text in ElementTree.parse(path).iter() if text.text]


def test_a_slide_has_the_position_the_tree_and_the_sentence(lab, tmp_path):
    lab.open("alphabeta:depth=3")
    lab.press("home", "x")
    words = labels(save(lab, tmp_path / "slide.svg"))
    assert "≥4" in words and "Black to move, as MAX" in words
    assert any("other 2 moves are skipped" in text for text in words)
    picture = pygame.image.load(save(lab, tmp_path / "slide.png"))
    assert picture.get_size() == (2560, 1440)
    assert picture.get_at((120, 270))[:3] == board_style(lab.app.theme).felt


def test_a_hit_points_to_its_first_visit(lab, tmp_path):
    lab.open("dp:depth=3")
    lab.press("home", "i")
    assert {"DP HIT!", "first visit"} <= set(labels(save(lab, tmp_path / "slide.svg")))


def test_a_comparison_has_both_trees_and_a_name_of_its_own(lab, tmp_path):
    lab.open("alphabeta:depth=2")
    lab.press("c")
    lab.searched()
    lab.press("shift+t", "end", "ctrl+s")
    assert lab.widget("path").text.endswith("alpha-beta-depth-2-against-minimax-depth-2")
    lab.press("escape")
    words = labels(save(lab, tmp_path / "slide.svg"))
    assert words.count("▲ root") == 2 and any(text.startswith("Both choose") for text in words)
    assert pygame.image.load(save(lab, tmp_path / "slide.png")).get_height() == 1440


def test_an_ending_that_names_no_picture_is_refused(lab, tmp_path):
    lab.open("greedy")
    assert not save(lab, tmp_path / "slide.pdf").exists()
    assert lab.shows(".svg or .png")


def test_a_slide_of_a_question_has_the_question_and_not_the_answer(lab, tmp_path):
    lab.open("alphabeta:depth=2", "f5d6")
    lab.press("end", "q")
    lab.let_pass(3)
    words = " ".join(labels(save(lab, tmp_path / "slide.svg")))
    assert "What is this node worth?" in words and " ? " in words and "β=−1" not in words
    assert lab.control.quiz.waiting


def test_the_rings_a_page_and_the_chart_are_saved_too(lab, tmp_path):
    lab.open("dp:depth=3")
    lab.press("end", "shift+t")
    picture = pygame.image.load(save(lab, tmp_path / "rings.png"))
    assert pygame.mask.from_threshold(picture, lab.app.theme.green, (2, 2, 2)).count() > 50_000
    assert "DP HIT!" in save(lab, tmp_path / "page.html").read_text(encoding="utf-8")
    lab.press("g")
    lab.wait(lambda: lab.session.growth.points)
    assert "Minimax,1,5" in save(lab, tmp_path / "growth.csv").read_text(encoding="utf-8")
