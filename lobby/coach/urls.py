from django.urls import path

from lobby.coach import experiments, lab, views

urlpatterns = [
    path("r/<str:code>/hint/", views.hint, name="hint"),
    path("r/<str:code>/coach/", views.coach, name="coach"),
    path("r/<str:code>/pace/", views.pace, name="pace"),
    path("me/", views.own_page, name="own-page"),
    path("g/<str:game_id>/review/", views.review, name="review"),
    path("lab/", lab.lab, name="lab"),
    path("lab/experiments/", experiments.experiments, name="lab-experiments"),
]
