from django.urls import path

from lobby.history import downloads, pages, puzzles, replay

urlpatterns = [
    path("g/<str:game_id>/", replay.page, name="replay"),
    path("g/<str:game_id>/frame.json", replay.frame, name="frame"),
    path("g/<str:game_id>/record.json", downloads.record, name="record"),
    path("g/<str:game_id>/log.csv", downloads.log, name="log"),
    path("g/<str:game_id>/check/", pages.check, name="check"),
    path("g/<str:game_id>/puzzle/", puzzles.page, name="puzzle"),
    path("c/<str:code>/pupils/<str:pupil_id>/stored/", pages.pupils_data),
    path("privacy/", pages.privacy, name="privacy"),
]
