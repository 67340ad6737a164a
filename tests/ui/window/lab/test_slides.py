from xml.etree import ElementTree

import pygame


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
    assert picture.get_at((120, 270))[:3] == lab.app.theme.felt


def test_a_hit_points_to_its_first_visit(lab, tmp_path):
    lab.open("dp:depth=3")
    lab.press("home", "i")
    assert {"DP HIT!", "first visit"} <= set(labels(save(lab, tmp_path / "slide.svg")))


def test_a_comparison_has_both_trees_and_a_name_of_its_own(lab, tmp_path):
    lab.open("alphabeta:depth=2")
    lab.press("c")
    lab.searched()
    lab.press("end", "ctrl+s")
    assert lab.widget("path").text.endswith("alpha-beta-depth-2-against-minimax-depth-2")
    lab.press("escape")
    words = labels(save(lab, tmp_path / "slide.svg"))
    assert words.count("▲ root") == 2 and any(text.startswith("Both choose") for text in words)
    assert pygame.image.load(save(lab, tmp_path / "slide.png")).get_height() == 1440


def test_an_ending_that_names_no_picture_is_refused(lab, tmp_path):
    lab.open("greedy")
    assert not save(lab, tmp_path / "slide.pdf").exists()
    assert lab.shows(".svg or .png")
