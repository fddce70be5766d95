from django.urls import path

from lobby.history import downloads

urlpatterns = [
    path("g/<str:game_id>/record.json", downloads.record, name="record"),
]
