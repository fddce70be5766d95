from django.urls import path

from lobby.guide import views

urlpatterns = [
    path("rules/", views.index, name="rules-index"),
    path("rules/<slug:game>/", views.rules, name="rules"),
]
