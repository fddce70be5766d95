from django.urls import path

from lobby.history import downloads, pages, replay

urlpatterns = [
    path("g/<str:game_id>/", replay.page, name="replay"),
    path("g/<str:game_id>/frame.json", replay.frame, name="frame"),
    path("g/<str:game_id>/record.json", downloads.record, name="record"),
    path("g/<str:game_id>/log.csv", downloads.log, name="log"),
    path("g/<str:game_id>/check/", pages.check, name="check"),
    path("privacy/", pages.privacy, name="privacy"),
]
