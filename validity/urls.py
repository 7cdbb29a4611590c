from django.urls import path

from games.transport import scheduler
from games.views.manual import print_glossary
from validity.views import desk, editor, first_move, hints, sheets

app_name = "validity"
urlpatterns = [
    path("print/squares/", sheets.squares, name="print_squares"),
    path("print/mat/", sheets.mat, name="print_mat"),
    path("print/rule-card/", sheets.rule_card, name="print_rule_card"),
    path("print/glossary/", print_glossary, {"slug": "validity"}, name="print_glossary"),
    path("first-move/", first_move.first_move, name="first_move"),
    path("proof/", editor.proof_page, name="proof"),
    path("proof/review/", editor.review_proof, name="review_proof"),
    path("proof/lay-out/", editor.lay_out_proof, name="lay_out_proof"),
    path("proof/hint/", hints.hint, name="hint"),
    path("proof/is-valid/", hints.is_valid, name="is_valid"),
    *scheduler.tables.serves(
        path("rooms/<slug:code>/desk/", desk.desk, name="desk"),
        path("rooms/<slug:code>/draft/", desk.draft, name="draft"),
    ),
]
