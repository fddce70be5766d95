"""Admins' accounts, the Reviewers group, lockouts, and the log of what admins did."""

from typing import TYPE_CHECKING, Any

from axes.models import AccessAttempt
from django.apps import AppConfig
from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission, User
from django.db import connections
from django.db.models import ManyToManyField, QuerySet
from django.forms import CheckboxSelectMultiple
from django.http import HttpRequest

from games.words import counted
from lobby.history.admin.base import ReadOnlyAdmin, SturdyAdmin, local
from lobby.models import Game

if TYPE_CHECKING:
    BaseUserAdmin = auth_admin.UserAdmin[User]
else:
    BaseUserAdmin = auth_admin.UserAdmin

REVIEWERS = "Reviewers"
REVIEWED = ("game", "room", "player", "classroom", "pupil")


def make_reviewers(app_config: AppConfig, using: str, **signal: Any) -> None:
    """Runs after every `migrate`."""
    tables = connections[using].introspection.table_names()
    if not {Group._meta.db_table, Game._meta.db_table} <= set(tables):
        return  # only some apps have been migrated
    create_permissions(app_config, verbosity=0, using=using)  # Django's own call comes later
    viewing = Permission.objects.using(using).filter(
        content_type__app_label=app_config.label,
        codename__in=[f"view_{model}" for model in REVIEWED],
    )
    Group.objects.using(using).get_or_create(name=REVIEWERS)[0].permissions.add(*viewing)


class UserAdmin(SturdyAdmin, BaseUserAdmin):
    list_display = ("username", "role", "last_login")
    list_filter = ()
    sortable_by = ()
    filter_horizontal = ()
    formfield_overrides = {ManyToManyField: {"widget": CheckboxSelectMultiple}}
    search_fields = ("username",)
    fieldsets = (
        (None, {"fields": ("username", "password")}),
        ("Rights", {"fields": ("is_active", "is_staff", "is_superuser", "groups")}),
    )
    add_fieldsets = ((None, {"fields": ("username", "password1", "password2", "groups")}),)

    def role(self, user: User) -> str:
        if not (user.is_active and user.is_staff):
            return "Cannot log in"
        groups = ", ".join(group.name for group in user.groups.all())
        return "Admin" if user.is_superuser else groups or "No rights"

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff |= not change  # accounts have no other use here
        super().save_model(request, obj, form, change)

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        """Deleting an account would delete its part of the log. Untick "Active" instead."""
        return False


class GroupAdmin(SturdyAdmin, auth_admin.GroupAdmin):
    filter_horizontal = ()
    sortable_by = ()
    formfield_overrides = {ManyToManyField: {"widget": CheckboxSelectMultiple}}


class LockoutAdmin(ReadOnlyAdmin):
    list_display = ("username", "ip_address", "failures", "last_tried")
    list_display_links = None
    actions = ("lift",)

    def has_lift_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("axes.delete_accessattempt")

    def failures(self, attempt: AccessAttempt) -> str:
        return counted(attempt.failures_since_start, "wrong password")

    def last_tried(self, attempt: AccessAttempt) -> str:
        return local(attempt.attempt_time)

    @admin.action(description="Lift the lock", permissions=["lift"])
    def lift(self, request: HttpRequest, selected: QuerySet[AccessAttempt]) -> None:
        for attempt in selected:
            self.log_change(request, attempt, "Lock lifted.")
        selected.delete()
        messages.success(request, "They can try again now.")


class LogAdmin(ReadOnlyAdmin):
    list_display = ("when", "user", "subject", "deed")
    list_display_links = None
    list_select_related = ("user",)
    actions = None

    def when(self, entry: LogEntry) -> str:
        return local(entry.action_time)

    def subject(self, entry: LogEntry) -> str:
        return str(entry.object_repr)

    def deed(self, entry: LogEntry) -> str:
        return str(entry.get_change_message() or entry.get_action_flag_display())
