"""The admin's teachers and staff: who runs each class, handing it over, and shutting out."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest

from games.words import counted
from lobby.admin import searching
from lobby.admin.actions import Choice, ConfirmedAction
from lobby.admin.base import NOTHING, HistoryAdmin, link_to, local
from lobby.classroom import deletion
from lobby.classroom.staff import members, owners
from lobby.models import Classroom, StaffMember, Teacher
from lobby.web.fields import Fields, text

BY_LINK = "link"
AT_ONCE = "Pages that they have open are cut off within seconds."


def describe_class(classroom: Classroom) -> str:
    return f"{classroom.title} ({classroom.code})"


def with_devices(posts: QuerySet[Teacher]) -> QuerySet[Teacher]:
    return posts.select_related("member", "classroom").annotate(signed_in=Count("member__sign_ins"))


def devices(post: Any) -> int:
    """How many browsers can run the class through this row of `with_devices`."""
    return int(post.signed_in if post.member and post.may_teach else post.may_teach)


def status(member: StaffMember) -> str:
    if member.shut_out:
        return "Shut out"
    return "May teach" if member.may_teach else "Not on the staff list"


def role(post: Teacher) -> str:
    if post.member is None:
        return "A browser, not signed in"
    held = "Owner" if post.is_owner else "Co-teacher"
    return held if post.may_teach else f"{held} ({status(post.member).lower()})"


def table_of(posts: QuerySet[Teacher]) -> list[tuple[Teacher, str, int]]:
    """For admin/history/teachers.html."""
    ordered = with_devices(posts).order_by("-is_owner", "pk")
    return [(post, role(post), devices(post)) for post in ordered]


def _describe_member(member: StaffMember) -> str:
    return f"{member.name} ({member.email})" if member.name and member.email else member.known_as


def _everywhere(post: Teacher) -> QuerySet[Teacher]:
    """Every row of the same person, or of the same browser."""
    return post.member.posts.all() if post.member else Teacher.objects.filter(visitor=post.visitor)


def _describe_reach(posts: Iterable[Teacher]) -> str:
    def reach(post: Teacher) -> str:
        classes = [each.classroom for each in _everywhere(post).select_related("classroom")]
        return f"{post.known_as}: {', '.join(map(describe_class, classes))}"

    return "; ".join(map(reach, posts))


def _staff_choices() -> list[tuple[str, str]]:
    return [(str(member.pk), _describe_member(member)) for member in owners.active_staff()]


def _hand_over(classroom: Classroom, fields: Fields) -> str | None:
    if text(fields, "member") == BY_LINK or not (text(fields, "member") or _staff_choices()):
        owners.hand_over(classroom.code, None)
        return deletion.new_teacher_link(classroom)
    owners.hand_over(classroom.code, owners.chosen_member(fields))
    return None


def _hand_all_over(member: StaffMember, fields: Fields) -> None:
    heir = owners.chosen_member(fields)
    for post in member.posts.filter(is_owner=True).select_related("classroom"):
        owners.hand_over(post.classroom.code, heir)


def _shut_out(post: Teacher) -> None:
    if post.member:
        members.shut_out(post.member)
    else:
        members.shut_out_browser(post.visitor)


def _browsers(classroom: Classroom) -> list[Teacher]:
    return list(classroom.teachers.filter(member=None))


def _shut_out_browsers(classroom: Classroom) -> None:
    for post in _browsers(classroom):
        _shut_out(post)


HAND_OVER = ConfirmedAction(
    name="hand_over",
    label="Hand it to someone else",
    permission="manage",
    warning=(
        "Its owner, and every browser that teaches it without signing in, lose the class. "
        f"{AT_ONCE} Its pupils and results stay, and the old link stops working."
    ),
    done="Handed over.",
    do=Choice(
        label="Who will teach it?",
        options=lambda: [
            *_staff_choices(),
            (BY_LINK, "Only whoever I send a new link to"),
        ],
        do=_hand_over,
    ),
    describe=describe_class,
)
SHUT_OUT_BROWSERS = ConfirmedAction(
    name="shut_out",
    label="Shut its browsers out everywhere",
    permission="manage",
    warning=f"They lose every class named above, whose private links stop working. {AT_ONCE}",
    done="Its teachers’ browsers were shut out of every class.",
    do=_shut_out_browsers,
    describe=lambda classroom: _describe_reach(_browsers(classroom)),
    applies_to=lambda classroom: bool(_browsers(classroom)),
)
SHUT_OUT_TEACHER = ConfirmedAction(
    name="shut_out",
    label="Shut out everywhere",
    permission="manage",
    warning=(
        f"They lose every class named above, whose private links stop working. {AT_ONCE} "
        "A member of staff is also signed out, and cannot sign in again."
    ),
    done="Shut out of every class.",
    do=_shut_out,
    describe=lambda post: _describe_reach([post]),
)
TAKE_OFF = ConfirmedAction(
    name="take_off",
    label="Take off this class",
    permission="manage",
    warning=f"They keep their other classes. This one’s private link stops working. {AT_ONCE}",
    done="Taken off the class.",
    do=lambda post: owners.take_off(Teacher.objects.filter(pk=post.pk)),
    describe=lambda post: f"{post.known_as}: {describe_class(post.classroom)}",
)
SHUT_OUT = ConfirmedAction(
    name="shut_out",
    label="Shut out everywhere",
    permission="manage",
    warning=(
        f"They are signed out on every device and cannot sign in again. {AT_ONCE} "
        "Their classes are kept for you to hand on, and those classes’ private links stop working."
    ),
    done="Shut out.",
    do=members.shut_out,
    describe=_describe_member,
    applies_to=lambda member: not member.shut_out,
)
LET_BACK_IN = ConfirmedAction(
    name="let_back_in",
    label="Let back in",
    permission="manage",
    warning="If they are on the staff list, they can sign in and teach their classes again.",
    done="Let back in.",
    do=members.let_back_in,
    describe=_describe_member,
    applies_to=lambda member: member.shut_out,
)
HAND_ALL_OVER = ConfirmedAction(
    name="hand_over",
    label="Hand their classes to someone else",
    permission="manage",
    warning=f"They lose every class that they own. {AT_ONCE} Pupils, results and co-teachers stay.",
    done="Their classes were handed over.",
    do=Choice(label="Who will own them?", options=_staff_choices, do=_hand_all_over),
    describe=_describe_member,
    applies_to=lambda member: member.posts.filter(is_owner=True).exists(),
)
ERASE = ConfirmedAction(
    name="erase",
    label="Erase the name and address",
    permission="erase",
    warning=(
        "They are signed out and taken off their classes, which stay. Unless they are shut out or "
        "off the staff list, they can sign in again as someone new."
    ),
    done="Erased.",
    do=members.erase,
    describe=_describe_member,
    applies_to=lambda member: bool(member.name or member.email or not member.shut_out),
)


class TeacherAdmin(HistoryAdmin):
    list_display = ("teacher", "of_class", "teaches_as", "device_count")
    search_help_text = "A teacher’s name or address, or a class’s title or code"
    actions = (TAKE_OFF.as_action(), SHUT_OUT_TEACHER.as_action())

    def get_queryset(self, request: HttpRequest) -> QuerySet[Teacher]:
        return with_devices(super().get_queryset(request))

    def search(self, rows: QuerySet[Teacher], term: str) -> QuerySet[Teacher]:
        return searching.teachers(rows, term)

    def details(self, row: Teacher) -> dict[str, Any]:
        return {"title": row.known_as, "role": role(row), "posts": table_of(_everywhere(row))}

    def teacher(self, post: Teacher) -> str:
        return post.known_as

    @admin.display(description="Class")
    def of_class(self, post: Teacher) -> str:
        return link_to(post.classroom, describe_class(post.classroom))

    def teaches_as(self, post: Teacher) -> str:
        return role(post)

    @admin.display(description="Devices")
    def device_count(self, post: Teacher) -> str:
        return counted(devices(post), "device")


class StaffMemberAdmin(HistoryAdmin):
    list_display = ("person", "address", "standing", "classes", "device_count", "last_signed_in")
    search_help_text = "A name or an address"
    actions = tuple(each.as_action() for each in (SHUT_OUT, LET_BACK_IN, HAND_ALL_OVER, ERASE))

    def get_queryset(self, request: HttpRequest) -> QuerySet[StaffMember]:
        return super().get_queryset(request).prefetch_related("posts", "sign_ins")

    def search(self, rows: QuerySet[StaffMember], term: str) -> QuerySet[StaffMember]:
        return searching.staff(rows, term)

    def details(self, row: StaffMember) -> dict[str, Any]:
        return {
            "title": row.known_as,
            "status": status(row),
            "devices": self.device_count(row),
            "posts": table_of(Teacher.objects.filter(member=row)),
        }

    @admin.display(description="Name")
    def person(self, member: StaffMember) -> str:
        return member.known_as

    def address(self, member: StaffMember) -> str:
        return member.email or NOTHING

    @admin.display(description="Status")
    def standing(self, member: StaffMember) -> str:
        return status(member)

    def classes(self, member: StaffMember) -> str:
        return counted(member.posts.count(), "class", "classes")

    @admin.display(description="Devices")
    def device_count(self, member: StaffMember) -> str:
        return counted(member.sign_ins.count() if member.may_teach else 0, "device")

    def last_signed_in(self, member: StaffMember) -> str:
        return local(member.signed_in_at)
