from django.urls import path

from lobby.classroom.consumers import ClassSocket, TeacherSocket

websocket_urlpatterns = [
    path("ws/c/<str:code>/", ClassSocket.as_asgi()),
    path("ws/c/<str:code>/teacher/", TeacherSocket.as_asgi()),
]
