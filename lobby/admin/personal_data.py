"""A parent's request, answered by an admin."""

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from lobby.history.pages import stored_about
from lobby.models import Player, Pupil


@require_safe
def stored(request: HttpRequest, pk: str, model: type[Player | Pupil]) -> HttpResponse:
    pages = admin.site.get_model_admin(model)
    if not pages.has_view_permission(request):
        raise PermissionDenied
    if (row := pages.get_object(request, pk)) is None:
        raise Http404
    person = getattr(row, "pupil", None) or row
    if isinstance(person, Pupil) and not request.user.has_perm("lobby.view_pupil"):
        raise PermissionDenied
    back = reverse(f"admin:lobby_{model._meta.model_name}_change", args=[row.pk])
    return stored_about(request, person, back)
