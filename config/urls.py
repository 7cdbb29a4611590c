from django.urls import include, path

handler400 = "games.middleware.bad_requests.bad_request"

urlpatterns = [
    path("", include("games.urls")),
    path("", include("games.assignments.urls")),
    path("", include("games.lti.urls")),
    path("", include("games.path.urls")),
    path("daily/", include("games.daily.urls")),
    path("validity/", include("validity.urls")),
    path("plainlang/", include("plainlang.urls")),
    path("rigornomic/", include("rigornomic.urls")),
]
