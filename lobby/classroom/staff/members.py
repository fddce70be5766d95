"""A member of staff, from the first sign-in to being shut out and erased."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from games.messages import Text, msg, sentences
from lobby import ledger
from lobby.classroom.changes import changing_class
from lobby.classroom.staff import owners
from lobby.classroom.staff.claims import Identity
from lobby.models import (
    HomeDevice,
    Knock,
    Player,
    Presence,
    Pupil,
    PushSubscription,
    Room,
    SignIn,
    StaffMember,
    Teacher,
)
from lobby.models.rooms import on_device
from lobby.models.teachers import on_staff_list
from lobby.refusals import Refusal
from lobby.sqlite import scrub_on_commit
from lobby.web.visitors import fingerprint

# The provider is asked only at sign-in, so this is how long its word is taken.
SIGN_IN_DAYS = 14


def sign_in(visitor: str, new_visitor: str, identity: Identity) -> None:
    """The browser becomes `new_visitor`, so a copy of its cookie from before is worth nothing.

    Nothing is stored of someone who has never been staff.
    """
    issuer, subject = settings.OIDC_ISSUER, fingerprint(identity.subject)
    stored = StaffMember.objects.filter(issuer=issuer, subject=subject)
    # Whoever was signed in on this browser has left it, whether or not the newcomer gets in.
    sign_out(visitor)
    if not on_staff_list(identity.vouched):
        if former := stored.first():
            stored.update(vouched=[])
            sign_out_everywhere(former)
        raise _not_staff(identity)
    with transaction.atomic():
        member, _ = stored.select_for_update().get_or_create(issuer=issuer, subject=subject)
        if member.shut_out:
            message = msg("An admin has shut this account out. Ask whoever runs this site.")
            raise Refusal("forbidden", message)
        member.name, member.email, member.vouched = identity.name, identity.email, identity.vouched
        member.signed_in_at = timezone.now()
        member.save()
        SignIn.objects.create(visitor=new_visitor, member=member)
        _carry_over(visitor, new_visitor)


def sign_out(visitor: str) -> None:
    SignIn.objects.filter(visitor=visitor).delete()


def sign_out_everywhere(member: StaffMember, but: str = "") -> None:
    member.sign_ins.exclude(visitor=but).delete()


def shut_out(member: StaffMember, *, asked: bool = True) -> None:
    """Their classes stay theirs in name, so that an admin can see what to hand on.

    Here and below, what an admin `asked` for goes in the ledger, and so outlasts a restore.
    """
    with transaction.atomic():
        StaffMember.objects.filter(pk=member.pk).update(shut_out=True)
        # Their browsers may also teach classes that they never claimed.
        for visitor in list(member.sign_ins.values_list("visitor", flat=True)):
            shut_out_browser(visitor, asked=asked)
        owners.stop_links(member.posts.all())
        if asked:
            ledger.append("shut_out", who=[member.issuer, member.subject])


def shut_out_browser(visitor: str, *, asked: bool = True) -> None:
    with transaction.atomic():
        sign_out(visitor)
        owners.take_off(Teacher.objects.filter(visitor=visitor, member=None))
        if asked:
            ledger.append("browser_shut_out", who=[visitor])


def let_back_in(member: StaffMember, *, asked: bool = True) -> None:
    with transaction.atomic():
        StaffMember.objects.filter(pk=member.pk).update(shut_out=False)
        if asked:
            ledger.append("let_back_in", who=[member.issuer, member.subject])


def erase(member: StaffMember, *, asked: bool = True) -> None:
    """Their classes stay. Of someone shut out a nameless row is kept, or they could sign in."""
    with transaction.atomic():
        owners.take_off(Teacher.objects.filter(member=member))
        sign_out_everywhere(member)
        row = StaffMember.objects.filter(pk=member.pk)
        row.filter(shut_out=False).delete()
        row.update(name="", email="", vouched=[])
        if asked:
            ledger.append("staff_erased", who=[member.issuer, member.subject])
        scrub_on_commit()


def do_again(kind: str, who: list[str]) -> None:
    """Carry out a line of the ledger, in a database that was restored from before it."""
    match kind, who:
        case "browser_shut_out", [visitor]:
            shut_out_browser(visitor, asked=False)
        case "shut_out", [issuer, subject]:
            # The backup may be from before their first sign-in.
            member, _ = StaffMember.objects.get_or_create(issuer=issuer, subject=subject)
            shut_out(member, asked=False)
        case "let_back_in" | "staff_erased", [issuer, subject]:
            for member in StaffMember.objects.filter(issuer=issuer, subject=subject):
                (let_back_in if kind == "let_back_in" else erase)(member, asked=False)


def end_old_sign_ins() -> int:
    """Never in the middle of a lesson, which must not depend on the provider."""
    in_lesson = Pupil.objects.filter(
        classroom__teachers__member=OuterRef("member"), joined_at__isnull=False
    )
    cutoff = timezone.now() - timedelta(days=SIGN_IN_DAYS)
    return SignIn.objects.filter(~Exists(in_lesson), at__lt=cutoff).delete()[0]


def erase_unseen_since(cutoff: datetime) -> int:
    unseen = StaffMember.objects.filter(signed_in_at__lt=cutoff, sign_ins=None)
    members = list(unseen.exclude(shut_out=True, name="", email=""))
    for member in members:
        erase(member, asked=False)
    return len(members)


def _carry_over(old: str, new: str) -> None:
    """A browser keeps its classes, seats and cards under its new cookie."""
    posts, claims = Teacher.objects.filter(visitor=old), Pupil.objects.filter(owner=old)
    codes = {code for rows in (posts, claims) for (code,) in rows.values_list("classroom__code")}
    for code in sorted(codes):
        with changing_class(code, by_person=False) as classroom:
            posts.filter(classroom=classroom).update(visitor=new)
            claims.filter(classroom=classroom).update(owner=new)
    # Not through `changing`, as some are closed. Their readers notice the version.
    rooms = Room.objects.filter(pk__in=Player.objects.filter(on_device(old)).values("room"))
    rooms.update(version=F("version") + 1)
    Player.objects.filter(owner=old).update(owner=new)
    Player.objects.filter(second_owner=old).update(second_owner=new)
    for model in (HomeDevice, Knock, Presence, PushSubscription):
        model.objects.filter(visitor=old).update(visitor=new)


def _not_staff(identity: Identity) -> Refusal:
    who: Text = ""
    why: Text = ""
    if identity.email:
        who = msg("You signed in as %(email)s.", email=identity.email)
    if identity.groups_left_out:
        why = msg("It is in so many groups that the sign-in service did not name them.")
    elif identity.email and not identity.email_is_verified:
        why = msg("The sign-in service did not say that its address is verified.")
    problem = msg("This account is not on the list of staff who may teach here.")
    advice = msg("Pupils need no account. If you are staff, ask whoever runs this site.")
    return Refusal("forbidden", sentences(who, problem, why, advice))
