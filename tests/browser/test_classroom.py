"""A lesson on the teacher's laptop, the projector and a pupil's phone."""

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PROJECTOR, SMALL_PHONE, TABLET, assert_accessible
from tests.support.classes import Member
from tests.support.pages import connected, script_on, shows_move
from tests.support.server import BROWSER_HOST
from tests.support.tables import shelve


def press(page, name):
    page.get_by_role("button", name=name).click()


def check(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    assert_accessible(page)


def opened(new_page, server, member, page="", size=DESKTOP, **options):
    """One of the class's pages, in a browser that has this member's cookies."""
    tab = new_page(size, **options)
    cookies = [
        {"name": cookie.name, "value": cookie.value, "domain": BROWSER_HOST, "path": cookie.path}
        for cookie in member.http.cookies.jar
    ]
    tab.context.add_cookies(cookies)
    tab.on("dialog", lambda dialog: dialog.accept())
    tab.goto(f"{server.browser_url}/c/{member.class_code}/{page}")
    return tab


def at_a_sum(server):
    """A teacher, and a pupil who has thrown an 8 and a 5."""
    teacher = Member(server.url).host(maths="on")
    pupils = [Member(server.url).enter(teacher.class_code, name) for name in ("Maya", "Leo")]
    script_on(server, teacher.tell("start")["tables"][0], "rolls(8, 5)")
    return teacher, min(pupils, key=lambda pupil: pupil.sit().state()["you"])


def test_a_lesson_on_three_screens(server, new_page):
    shelve("polydi", server, target=20, no_wipes=True)
    laptop = new_page(DESKTOP)
    laptop.on("dialog", lambda dialog: dialog.accept())
    laptop.goto(server.browser_url)
    laptop.get_by_role("link", name="Host a class").click()
    laptop.get_by_label("What is the class called?").fill("Class 4B")
    laptop.get_by_label("No wipes").check()
    laptop.locator('[name="polydi-target"]').fill("20")
    check(laptop)
    press(laptop, "Open the class")
    with laptop.context.expect_page() as popup:
        laptop.get_by_role("link", name="Projector view").click()
    wall = popup.value
    wall.set_viewport_size({"width": PROJECTOR[0], "height": PROJECTOR[1]})
    code = wall.locator(".code-dice").get_attribute("aria-label").replace(" ", "")

    phone = new_page(SMALL_PHONE)
    phone.goto(f"{server.browser_url}/join/?code={code.lower()}")
    Member(server.url).enter(code, "Leo")
    phone.get_by_label("What is your first name?").fill("Leo")
    press(phone, "Join the class")
    expect(phone.get_by_role("alert")).to_contain_text("already called Leo")
    check(phone)
    phone.get_by_label("What is your first name?").fill("Maya")
    press(phone, "Join the class")
    expect(wall.locator("#arrivals")).to_contain_text("Hello, Maya!")
    press(laptop, "Arrange tables first")
    expect(laptop.get_by_label("Table for Maya")).to_have_value("1")
    for screen in (laptop, wall, phone):
        check(screen)

    with laptop.expect_response("**/next-round/"):
        laptop.get_by_label("Ends").select_option("10")
    press(wall, "Start")
    phone.wait_for_url("**/r/*/")
    expect(wall.get_by_role("timer")).to_contain_text("9:")
    script_on(server, phone.url.split("/")[-2], "rolls(9, 8, 7)")
    expect(laptop.locator("#tables")).to_contain_text("Finished")
    expect(wall.locator("#scores")).to_contain_text("3 dice thrown")
    press(phone, "Play again")
    expect(laptop.locator("#tables")).not_to_contain_text("Finished")
    press(laptop, "Pause")
    for screen in (laptop, wall, phone):
        expect(screen.get_by_text("Paused.")).to_be_in_viewport(ratio=1)
        check(screen)
    press(laptop, "Resume")

    press(laptop, "End the round")
    expect(phone.get_by_role("heading", level=1)).to_contain_text("Well played")
    laptop.get_by_label("Game").select_option("yardkle")
    press(laptop, "Start round 2")
    expect(connected(phone).get_by_role("heading", level=1)).to_have_text("Yardkle")
    press(laptop, "End the lesson")
    for screen in (wall, phone):
        expect(screen.get_by_text("the end of the lesson")).to_be_visible()
    expect(phone.locator("body")).not_to_contain_text("Maya")
    check(laptop)
    laptop.get_by_role("link", name="Read the report").click()
    expect(laptop.get_by_role("row", name="Maya")).to_be_visible()
    check(laptop)


def test_the_number_pad_hints_then_works_the_sum_out(server, new_page):
    _, pupil = at_a_sum(server)
    phone = connected(opened(new_page, server, pupil, size=SMALL_PHONE))
    pad = phone.get_by_role("dialog")
    phone.locator("#do-bank").click()
    expect(pad).to_contain_text("8 + 5 =")
    for key in ("1", "4", "Rub out", "2", "Check"):
        press(pad, key)
    expect(pad.get_by_role("img")).to_have_accessible_name("Start at 8. Add 2 to make 10. Add 3.")
    expect(pad.get_by_role("button", name="Check")).to_be_in_viewport(ratio=1)
    check(phone)
    phone.keyboard.type("14\n")
    expect(pad).to_contain_text("8 + 5 makes 13")
    phone.keyboard.type("13\n")
    shows_move(phone, 3)
    expect(pad).to_be_hidden()
    assert pupil.state()["scores"] == [13, 0]


def test_the_teacher_eases_a_pupil_s_sums(server, new_page):
    teacher, pupil = at_a_sum(server)
    laptop = opened(new_page, server, teacher)
    laptop.locator("#tables").get_by_role("link", name=pupil.class_state()["name"]).click()
    check(laptop)
    with laptop.expect_response("**/sums/"):
        laptop.get_by_label("Picks from three").check()
    tablet = connected(opened(new_page, server, pupil, size=TABLET))
    tablet.locator("#do-bank").click()
    expect(tablet.locator(".sum-choice")).to_have_count(3)
    check(tablet)
    press(tablet.get_by_role("dialog"), "13")
    shows_move(tablet, 3)

    laptop.get_by_label("No sums").check()
    script_on(server, pupil.code, "rolls(1), BANK, rolls(4, 3)")
    expect(tablet.locator("#do-bank")).to_contain_text("Lock in 7")
    tablet.locator("#do-bank").click()
    shows_move(tablet, 8)


def test_a_sum_can_be_done_without_javascript(server, new_page):
    _, pupil = at_a_sum(server)
    phone = opened(new_page, server, pupil, size=SMALL_PHONE, java_script_enabled=False)
    phone.locator("#do-bank").click()
    for answer in ("12", "13"):
        phone.get_by_label("8 + 5 =").fill(answer)
        press(phone, "Check")
    shows_move(phone, 3)


def test_a_class_list_is_checked_corrected_and_picked_from(server, new_page):
    teacher = Member(server.url).host()
    tablet = new_page(TABLET)
    tablet.goto(f"{server.browser_url}/c/{teacher.class_code}/")
    laptop = opened(new_page, server, teacher, "list/")
    check(laptop)
    export = {"name": "4b.csv", "mimeType": "text/csv", "buffer": b"Name\nSam Olsen\nSam Adms\n"}
    laptop.get_by_label("Or upload a file").set_input_files(export)
    press(laptop, "Read the file")
    expect(laptop.get_by_role("row", name="Sam Olsen Sam O.")).to_be_visible()
    check(laptop)
    laptop.get_by_label("Correct it here").fill("Sam Olsen\nSam Adams")
    press(laptop, "Save the list")
    expect(tablet.get_by_role("heading")).to_have_text("Tap your name")
    check(tablet)
    press(tablet, "Sam A.")
    expect(laptop.locator("#pupils")).to_contain_text("1 pupil here")
    assert teacher.class_state()["roster"] == ["Sam Olsen", "Sam Adams"]
    laptop.go_back()
    expect(laptop.get_by_role("heading", name="Edit the 2 names")).to_be_visible()


def test_the_other_pages_suit_a_phone_and_the_private_link_leaves_the_address_bar(server, new_page):
    teacher = Member(server.url).host()
    Member(server.url).enter(teacher.class_code, "Maya")
    phone = opened(new_page, server, teacher, size=SMALL_PHONE)
    home = phone.url
    pages = ["print/", "facts/", "report/?each=on", "delete/"]
    pages += [f"../../classes/{page}/" for page in ("cannot-connect", "cards/yardkle")]
    for page in (*pages, "settings/"):
        phone.goto(home + page)
        check(phone)
    press(phone, "Make a private link")
    expect(phone.locator("#link")).to_be_hidden()
    check(phone)

    other = new_page(SMALL_PHONE)
    other.goto(phone.locator("#link").input_value())
    assert other.url == f"{server.browser_url}/teach/"
    check(other)
    press(other, "Open the class here")
    expect(other.locator("#pupils")).to_contain_text("Maya")
    check(other)


def tap_guarded(page, name):
    """Tap a button, and check that a second tap would hit nothing when the button changes."""
    button = page.get_by_role("button", name=name, exact=True)
    button.click(trial=True)
    box = button.bounding_box()
    spot = box["x"] + 30, box["y"] + box["height"] / 2
    # The page itself looks, so that a busy machine cannot look too late.
    page.evaluate(
        """([x, y, name]) => void (window.tapped = new Promise((done) => {
            document.addEventListener("page:updated", () => queueMicrotask(() => {
                const buttons = [...document.querySelectorAll("button")];
                if (buttons.some((button) => button.textContent.trim() === name)) return;
                done(document.elementFromPoint(x, y).className);
            }));
        }))""",
        [*spot, name],
    )
    page.mouse.click(*spot)
    assert page.evaluate("tapped") == "tap-cover", name


def test_a_pupil_is_removed_and_let_back_in_by_single_taps_on_an_old_safari(server, new_page):
    teacher = Member(server.url).host()
    maya, *_ = (
        Member(server.url).enter(teacher.class_code, name) for name in ("Maya", "Leo", "Bo")
    )
    teacher.tell("start")
    laptop, phone = opened(new_page, server, teacher), opened(new_page, server, maya)
    laptop.add_init_script("delete SubmitEvent.prototype.submitter")
    laptop.reload()
    tap_guarded(laptop, "Pause")
    assert teacher.class_state()["paused"]
    tap_guarded(laptop, "Resume")
    assert not teacher.class_state()["paused"]

    laptop.locator("#tables").get_by_role("link", name="Maya").click()
    tap_guarded(laptop, "Move to a new device")
    press(phone, "Maya")
    phone.wait_for_url("**/r/*/")
    press(laptop, "Remove from the lesson")
    expect(phone.get_by_role("heading", level=1)).to_contain_text("taken you out")
    laptop.get_by_role("link", name="Back to the lesson").click()
    check(laptop)
    press(laptop, "Let back in")
    expect(phone.get_by_text("will find you a table")).to_be_visible()
    press(laptop, "Seat the latecomer")
    expect(laptop.locator(".class-chair", has_text="Maya")).to_contain_text("next game")
    expect(phone.get_by_text("You are in the next game at this table")).to_be_visible()
    press(laptop, "End the round")
    with laptop.expect_response("**/next-round/"):
        laptop.get_by_label("Seating").select_option("standing")
    laptop.reload()
    expect(laptop.get_by_label("Seating")).to_have_value("standing")
    laptop.goto(f"{laptop.url}projector/")
    tap_guarded(laptop, "Start round 2")


def test_a_class_follows_the_lesson_without_javascript(server, new_page):
    teacher = Member(server.url).host()
    maya, _ = (Member(server.url).enter(teacher.class_code, name) for name in ("Maya", "Leo"))
    laptop = opened(new_page, server, teacher, java_script_enabled=False)
    phone = opened(new_page, server, maya, size=SMALL_PHONE, java_script_enabled=False)
    expect(laptop.get_by_label("Game")).to_be_hidden()
    expect(laptop.locator("meta[http-equiv=refresh]")).to_have_count(1)
    laptop.get_by_role("link", name="Choose the game").click()
    laptop.get_by_label("Game").select_option("yardkle")
    expect(laptop.locator("meta[http-equiv=refresh]")).to_have_count(0)
    press(laptop, "Start round 1")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Yardkle")
    press(laptop, "End the lesson")
    expect(laptop.get_by_text("Every pupil is signed out")).to_be_visible()
    assert teacher.class_state()["phase"] == "playing"


def test_the_projector_shows_every_name_in_a_full_class(server, new_page):
    teacher = Member(server.url).host()
    cut_off = """() => [...document.querySelectorAll("#arrivals li")].filter((name) => {
        const {left, top, width, height} = name.getBoundingClientRect();
        return !name.contains(document.elementFromPoint(left + width / 2, top + height / 5));
    }).length"""
    for here, scripts in ((32, False), (200, True)):
        server.python(f"""
            from django.utils import timezone
            from lobby.classroom.pupils.nicknames import nicknames
            from lobby.models import Classroom
            pupils = Classroom.objects.get(code="{teacher.class_code}").pupils
            for name in nicknames()[::4][pupils.count() : {here}]:
                pupils.create(name=name, name_key=name, joined_at=timezone.now())
        """)
        page = "projector/?still"
        wall = opened(new_page, server, teacher, page, PROJECTOR, java_script_enabled=scripts)
        expect(wall.locator("#arrivals li")).to_have_count(here)
        assert wall.evaluate(cut_off) == 0
        assert wall.locator(".wall-qr").bounding_box()["y"] > 0
