"""Joins the layers of `lobby` where a lower one must call a higher."""

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from lobby.classroom.home.policy import HomePolicy
        from lobby.classroom.policy import TablePolicy
        from lobby.play.policy import PlayPolicy
        from lobby.rooms import policy

        friends, in_a_class, at_home = PlayPolicy(), TablePolicy(), HomePolicy()
        policy.choose_by(
            lambda room: in_a_class if room.round_id else at_home if room.pupil_id else friends
        )
