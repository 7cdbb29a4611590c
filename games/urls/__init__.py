from django.contrib.auth.views import LogoutView
from django.urls import include, path

from games.transport import scheduler
from games.urls import courses
from games.views import accounts, health, home, lessons, manual, practice, records, rooms, textbooks

room_patterns = scheduler.tables.serves(
    path("", rooms.room_page, name="room"),
    path("join/", rooms.join, name="join_room"),
    path("invitation/", rooms.invitation, name="room_invitation"),
    path("options/", rooms.options, name="room_options"),
    path("options/save/", rooms.set_options, name="set_room_options"),
    path("start/", rooms.start, name="start_room"),
    path("advance/", lessons.advance, name="advance_lesson"),
    path("leave/", rooms.leave, name="leave_room"),
    path("referee/", rooms.become_referee, name="become_referee"),
    path("computers/", rooms.add_computer, name="add_computer"),
    path("rename/", rooms.rename, name="rename_player"),
    path("end/", rooms.end, name="end_room"),
    path("seats/<int:seat_id>/remove/", rooms.remove, name="remove_player"),
    path("close/", rooms.close, name="close_room"),
    path("held/", rooms.held_move, name="held_move"),
    path("rematch/", rooms.rematch, name="rematch"),
)
room_patterns += [
    *scheduler.moves.serves(path("act/", rooms.act, name="act")),
    path("replay/", records.replay, name="replay"),
    path("review/", records.review, name="review"),
    path("record/", records.record, name="record"),
]

puzzle_patterns = [
    path("", practice.puzzle_page, name="puzzle"),
    path("answer/", practice.answer, name="answer_puzzle"),
    path("hint/", practice.hint, name="puzzle_hint"),
    path("give-up/", practice.give_up, name="give_up_puzzle"),
]

urlpatterns = [
    path("", home.home, name="home"),
    *scheduler.health.serves(path("healthz", health.healthz, name="healthz")),
    path("games/", home.my_games, name="my_games"),
    path("games/<slug:slug>/", home.game_page, name="game"),
    path("rooms/<slug:code>/", include(room_patterns)),
    path("records/<slug:slug>/", records.open_record, name="open_record"),
    path("learn/<slug:slug>/", lessons.learn, name="learn"),
    path("textbook/", textbooks.choose_textbook, name="choose_textbook"),
    path("practice/", practice.index, name="practice"),
    path("practice/<slug:kind>/<int:number>/", include(puzzle_patterns)),
    path("print/", manual.print_kit, name="print_kit"),
    path("manual/", manual.manual_page, name="manual_index"),
    path("manual/<slug:page>/", manual.manual_page, name="manual"),
    *scheduler.passwords.serves(
        path("account/", accounts.account, name="account"),
        path("account/sign-in/", accounts.SignIn.as_view(), name="sign_in"),
        path("account/sign-up/", accounts.sign_up, name="sign_up"),
        method="POST",
    ),
    path("account/sign-out/", LogoutView.as_view(), name="sign_out"),
    *courses.urlpatterns,
]
