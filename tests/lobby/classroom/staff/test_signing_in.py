"""Against a real OpenID provider."""

import random
import time
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from lobby.classroom.staff import members, views
from lobby.history.housekeeping import CHORES
from lobby.models import Classroom, SignIn, StaffMember
from lobby.web.visitors import COOKIE
from tests.support import garbage
from tests.support.history import tables_holding
from tests.support.home import Child, make_cards
from tests.support.kept import kept
from tests.support.lessons import Member, hosted, joined
from tests.support.provider import ANN, BEN, PUPIL, Provider, host, teaches

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


def question(person):
    return person.client.get("/staff/sign-in/").url


def refused(response, words, status=403):
    return response.status_code == status and words in response.text


def do_chores():
    for chore in CHORES:
        chore()


def test_a_site_without_sign_in_offers_none():
    visitor = Member()
    assert "Sign in" not in visitor.client.get("/classes/").text
    assert refused(visitor.client.get("/staff/sign-in/"), "no staff sign-in", 404)
    assert "Are you the teacher?" not in Member(hosted().class_code).get().text
    assert hosted().tell("claim")["error"] == "invalid"


def test_staff_sign_in_teach_on_any_device_and_get_no_admin_rights(provider, settings):
    settings.CLASS_PASSPHRASE = "no longer asked for"
    laptop = Member()
    assert laptop.post("/classes/", game="polydi")["error"] == "forbidden"
    assert parse_qs(urlsplit(question(laptop)).query)["code_challenge_method"] == ["S256"]
    code = host(provider.signed_in("ann", ANN, laptop)).class_code
    phone = provider.signed_in("ann", ANN)
    assert teaches(phone, code)
    assert all("Class 4B" in phone.client.get(page).text for page in ("/", "/classes/"))
    assert phone.client.get("/admin/").url.startswith("/admin/login/")
    assert not User.objects.exists()


def test_a_person_is_their_issuer_and_subject_not_their_address(provider, settings):
    code = host(provider.signed_in("ben", BEN)).class_code
    assert not teaches(provider.signed_in("a-new-ben", BEN), code)
    renamed = provider.signed_in("ben", {**BEN, "email": "ben.elm@staff.school.example"})
    assert teaches(renamed, code)
    settings.OIDC_ISSUER = "https://another.example"
    assert not teaches(renamed, code)


@pytest.mark.parametrize(
    ("claims", "words"),
    [
        (PUPIL, "not on the list of staff"),
        ({**ANN, "email_verified": False}, "did not say that its address is verified"),
        ({"name": "Maya Moss", "hasgroups": True}, "so many groups"),
    ],
)
def test_someone_who_is_not_staff_cannot_teach_even_with_the_link(provider, claims, words):
    link, visitor = host(provider.signed_in("ben", BEN)).tell("link")["link"], Member()
    assert refused(provider.try_sign_in(visitor, "other", claims), words)
    assert visitor.post(link)["error"] == "forbidden"
    assert visitor.post("/classes/", game="polydi")["error"] == "forbidden"
    assert not tables_holding(claims["name"])


def test_an_answer_works_once_and_only_in_the_browser_that_asked(provider):
    ann, other = Member(), Member()
    way_back = provider.answer(question(ann), "ann", ANN)
    attempt = ann.client.cookies[views.COOKIE].value
    question(other)
    assert refused(other.client.get(way_back), "another browser")
    other.client.cookies[views.COOKIE] = attempt
    assert refused(other.client.get(way_back), "another browser")
    assert refused(ann.client.get(way_back.replace("state=", "state=x")), "Sign in again")
    assert ann.client.get(way_back).url == "/classes/"
    ann.post("/classes/sign-out/")
    assert refused(ann.client.get(way_back), "already used")
    ann.client.cookies[views.COOKIE] = attempt
    assert refused(ann.client.get(way_back), "already used")
    assert not SignIn.objects.exists()


def test_a_token_made_for_another_attempt_is_refused(provider):
    ann = Member()
    way_back = provider.answer(question(ann).replace("nonce=", "nonce=x"), "ann", ANN)
    assert refused(ann.client.get(way_back), "Sign in again")


def test_an_answer_that_comes_too_late_is_refused(provider, monkeypatch):
    ann = Member()
    way_back = provider.answer(question(ann), "ann", ANN)
    later = time.time() + views.COOKIE_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert refused(ann.client.get(way_back), "has expired")


def test_an_expired_token_is_refused(provider, monkeypatch, caplog):
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + 420)  # the provider's tokens last 300 s
    assert refused(provider.try_sign_in(Member(), "ann", ANN), "has expired")
    assert "expired_token" in caplog.text
    assert not StaffMember.objects.exists()


def test_claims_that_are_not_in_the_token_are_fetched(settings):
    with Provider("thin") as provider:
        provider.set_up(settings).signed_in("ann", ANN)
    assert StaffMember.objects.get().email == ANN["email"]


def test_cancelling_and_wrong_settings_are_explained(provider, settings):
    ann = Member()
    way_back = provider.answer(question(ann), "")
    assert refused(ann.client.get(way_back), "cancelled")
    settings.OIDC_CLIENT_SECRET = "expired"
    assert refused(provider.try_sign_in(ann, "ann", ANN), "client secret", 503)
    settings.OIDC_ISSUER = provider.url.replace("127.0.0.1", "localhost")
    assert refused(ann.client.get("/staff/sign-in/"), "check its issuer", 503)


def test_garbage_in_the_provider_s_answer_is_refused(provider):
    rng = random.Random(1)
    for field in ("code", "state", "iss", "error") * 5:
        ann = Member()
        (state,) = parse_qs(urlsplit(question(ann)).query)["state"]
        fields = {"state": state.encode(), "code": b"made-up", field: garbage.word(rng)}
        answer = ann.client.get(f"/staff/callback/?{garbage.urlencoded(fields).decode()}")
        assert answer.status_code in (400, 403, 503)
    assert not SignIn.objects.exists()


def test_a_lesson_goes_on_while_the_provider_is_down(settings):
    with Provider() as provider:
        ann, ben = host(provider.set_up(settings).signed_in("ann", ANN)), Member()
        way_back = provider.answer(question(ben), "ben", BEN)
    assert refused(ben.client.get(way_back), "not answering", 503)
    assert refused(ben.client.get("/staff/sign-in/"), "not answering", 503)
    for name in ("Maya", "Leo"):
        joined(ann, name)
    (ann.code,) = ann.tell("start")["tables"]
    assert ann.do("skip")["turn"] == 1
    assert ann.tell("end")["phase"] == "ended"
    assert ann.post("/classes/sign-out/") == {"signed_in": False}


def test_signing_out_ends_one_device_or_all(provider):
    first, second, third, fourth = (provider.signed_in("ann", ANN) for _ in range(4))
    code = host(first).class_code
    first.post("/classes/sign-out/")
    second.client.post("/not-you/")
    assert [teaches(each, code) for each in (first, second, third)] == [False, False, True]
    assert SignIn.objects.count() == 2
    third.post("/classes/sign-out/", everywhere="on")
    assert not teaches(fourth, code)
    assert teaches(provider.signed_in("ann", ANN, first), code)


def test_the_next_person_at_a_browser_does_not_get_the_last_one_s_classes(provider):
    shared = host(provider.signed_in("ann", ANN))
    assert not teaches(provider.signed_in("ben", BEN, shared), shared.class_code)


def test_a_copy_of_the_cookie_from_before_a_sign_in_gains_nothing(provider):
    code = host(provider.signed_in("ann", ANN)).class_code
    shared, copy = Member(), Member()
    copy.client.cookies[COOKIE] = shared.client.cookies[COOKIE].value
    assert teaches(provider.signed_in("ann", ANN, shared), code)
    assert not teaches(copy, code)
    assert copy.post("/classes/", game="polydi")["error"] == "forbidden"


def test_a_browser_keeps_all_that_it_held_when_it_signs_in(provider, settings):
    issuer, settings.OIDC_ISSUER = settings.OIDC_ISSUER, ""
    ann = hosted()
    ann.tell("join", name="Maya")
    joined(ann, "Leo")
    Child(make_cards(ann)["Leo"], ann.client)
    bo, _ = kept(("Bo", "Cy"))
    ann.code = bo.code
    bo.do("let-in", knock=ann.do("join", name="Cy")["knock"])
    ann.code = kept()[0].code
    ann.do("join", name="Di")
    ann.make_room()
    before, held = ann.visitor, tables_holding(ann.visitor)
    assert {"lobby_teacher", "lobby_player", "lobby_knock", "lobby_homedevice"} <= held

    settings.OIDC_ISSUER = issuer
    provider.signed_in("ann", ANN, ann)
    assert not tables_holding(before)
    assert tables_holding(ann.visitor) >= held
    assert teaches(ann, ann.class_code)
    assert ann.do("bots", level="easy")["you"] == 0
    ann.code = bo.code
    assert ann.state()["you"] == 1


def test_someone_taken_off_the_list_stops_teaching_at_tables_too(provider, settings):
    ann = host(provider.signed_in("ann", ANN))
    for name in ("Maya", "Leo"):
        joined(ann, name)
    (ann.code,) = ann.tell("start")["tables"]
    settings.OIDC_STAFF = ["Teachers"]
    answers = ann.tell("end"), ann.state(), ann.do("skip"), ann.post("/classes/", game="polydi")
    assert [answer["error"] for answer in answers] == ["forbidden"] * 4
    assert "Class 4B" not in ann.client.get("/classes/").text


def test_leaving_a_group_is_learnt_at_the_next_sign_in_and_holds_on_every_device(provider):
    laptop = host(provider.signed_in("cy", {"name": "Cy", "groups": ["Teachers"]}))
    assert provider.try_sign_in(Member(), "cy", {"name": "Cy", "groups": []}).status_code == 403
    assert not teaches(laptop, laptop.class_code)


def test_an_old_sign_in_ends_but_not_during_a_lesson(provider):
    ann = host(provider.signed_in("ann", ANN))
    joined(ann, "Maya")
    SignIn.objects.update(at=timezone.now() - timedelta(days=members.SIGN_IN_DAYS + 1))
    do_chores()
    assert ann.tell("end")["phase"] == "ended"
    do_chores()
    assert not teaches(ann, ann.class_code)
    assert "Are you the teacher?" in ann.get().text


def test_staff_who_stay_away_are_erased_and_their_classes_kept(provider, settings):
    host(provider.signed_in("ann", ANN))
    long_ago = timezone.now() - timedelta(days=settings.RETENTION_DAYS + 1)
    StaffMember.objects.update(signed_in_at=long_ago)
    SignIn.objects.update(at=long_ago)
    provider.signed_in("ben", BEN)
    do_chores()
    assert not tables_holding(ANN["name"]) | tables_holding(ANN["email"])
    assert StaffMember.objects.get().name == BEN["name"]
    assert Classroom.objects.exists()
