"""The one table from destination to screen. Each is imported when it is first wanted."""

from othello.ui.window import destinations as to
from othello.ui.window.screen import Context, Screen


def screen_for(app: Context, destination: to.Destination) -> Screen:
    # fmt: off
    match destination:
        case to.ToHome():
            from othello.ui.window.screens.home import HomeScreen
            return HomeScreen(app)
        case to.ToGame(controller):
            from othello.ui.window.screens.game.screen import GameScreen
            return GameScreen(app, controller)
        case to.ToPlayOn(game):
            from othello.ui.window.screens.new_game.screen import NewGameScreen
            return NewGameScreen(app, game=game)
        case to.ToNewGame(mode):
            from othello.ui.window.screens.new_game.screen import NewGameScreen
            return NewGameScreen(app, mode)
        case to.ToEditor(position):
            from othello.ui.window.screens.editor import EditorScreen
            return EditorScreen(app, position)
        case to.ToLab():
            from othello.ui.window.screens.lab.screen import LabScreen
            return LabScreen(app, destination)
        case to.ToReview(controller):
            from othello.ui.window.screens.analysis.screen import ReviewScreen
            return ReviewScreen(app, controller.game, controller.setup.you, controller.save)
        case to.ToAnalysis():
            from othello.ui.window.screens.analysis.screen import opened_game_screen
            return opened_game_screen(app, destination)
        case to.ToSeries(series, name):
            from othello.ui.window.screens.analysis.series import SeriesScreen
            return SeriesScreen(app, series, name)
        case to.ToCourse():
            from othello.ui.window.screens.training.course import CourseScreen
            return CourseScreen(app)
        case to.ToLesson(key):
            from othello.ui.window.screens.training.course import LessonScreen
            return LessonScreen(app, key)
        case to.ToPuzzles(topic):
            from othello.ui.window.screens.training.puzzles import PuzzleScreen
            return PuzzleScreen(app, topic)
        case to.ToDrill(drill, title):
            from othello.ui.window.screens.training.puzzles import FindTheMoveScreen
            return FindTheMoveScreen(app, drill, title)
        case to.ToTimedRun():
            from othello.ui.window.screens.training.timed_run import TimedRunScreen
            return TimedRunScreen(app)
        case to.ToScorecard(card):
            from othello.ui.window.screens.scorecard import ScorecardScreen
            return ScorecardScreen(app, card)
        case to.ToProfiles():
            from othello.ui.window.screens.profiles import ProfilesScreen
            return ProfilesScreen(app)
        case to.ToRecord():
            from othello.ui.window.screens.record import RecordScreen
            return RecordScreen(app)
        case to.ToHistory():
            from othello.ui.window.screens.library import HistoryScreen
            return HistoryScreen(app)
        case to.ToGameList(library, title) if library.holds_positions:
            from othello.ui.window.screens.library import PositionsScreen
            return PositionsScreen(app, library, title)
        case to.ToGameList(library, title, file):
            from othello.ui.window.screens.library import LibraryScreen
            return LibraryScreen(app, library, title, file)
        case to.ToHelp(key_group):
            from othello.ui.window.screens.help import HelpScreen
            return HelpScreen(app, key_group)
        case to.ToSettings():
            from othello.ui.window.screens.settings import SettingsScreen
            return SettingsScreen(app)
    # fmt: on
    raise TypeError(f"no screen shows {destination!r}")
