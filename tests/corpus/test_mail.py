from email.message import EmailMessage

import pytest

from aatui.engine.corpus.load import load_corpus

OWN = "I will come to the café.\n\nBring the map."


def message(body=OWN, sender="Ann <Ann@example.org>", **content):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = sender, "Plans"
    mail.set_content(body, **content)
    return bytes(mail)


@pytest.mark.parametrize(
    "body",
    [
        f"{OWN}\n\nOn 3 May 2020, Bob <b@example.org> wrote:\n> Will you?\n> Say.",
        f"On Sun, 3 May 2020 at 10:00, Bob <\nb@example.org> wrote:\n\n> Will you?\n\n{OWN}",
        "Bob wrote:\n> Will you?\nI will come to the café.\n>> Old\n> What else?\n\nBring the map.",
        f"{OWN}\n\nIl 3/05/20 10:00, Bob ha scritto:\n> Vieni?",
        f"{OWN}\n\n-----Original Message-----\nFrom: Bob\nSent: Monday\n\nWill you?\n> Old\nMore",
        f"{OWN}\n\nFrom: Bob <b@example.org>\nSent: Monday\nTo: Ann\nSubject: Plans\n\nWill you?",
        f"{OWN}\n\n---------- Forwarded message ---------\nFrom: Bob\nDate: Monday\n\nWill you?",
        f"{OWN}\n-- \nAnn Lee, Director",
        f"{OWN}\n\nBest regards,\nAnn Lee\nDirector\n\nThis message is confidential.",
        f"{OWN}\n\nSent from my iPhone",
    ],
)
def test_only_the_senders_words_are_kept(read, body):
    assert read("a.eml", message(body)).text == OWN


@pytest.mark.parametrize("ending", [b"  \n", b"\t\r\n"])
@pytest.mark.parametrize("encoding", ["quoted-printable", "base64"])
def test_lines_padded_in_transit_split_no_word(read, encoding, ending):
    body = "Unquestionably the café is closed. " * 9
    head, _, encoded = message(body, cte=encoding).partition(b"\n\n")
    padded = head.replace(b"\n", ending) + ending + b"\n" + encoded.replace(b"\n", ending)
    assert read("a.eml", padded).text.split() == body.split()


@pytest.mark.parametrize(
    "body",
    [
        "Hi Bob,\n\nThanks!\nThat was just what I needed.\n\n- one\n- two",
        "The plan:\n\nDate: Monday\nTo: the lake\n\nBring the map.",
        "On that point he wrote:\nnever again. I was amazed.",
    ],
)
def test_the_senders_words_are_not_mistaken_for_others(read, body):
    assert read("a.eml", message(body)).text == body
    earlier = "\n\nOn 3 May 2020, Bob wrote:\nWill you?"
    assert read("b.eml", message(body + earlier)).text == body


def test_html_and_encoded_bodies(read):
    page = (
        '<p>I will come to the café.</p><p>Bring the map.</p><div class="gmail_signature">Ann</div>'
        "<div>On 3 May, Bob wrote:</div><blockquote>Will you?</blockquote>"
    )
    assert read("a.eml", message(page, subtype="html", cte="base64")).text == OWN
    assert read("b.eml", message(charset="iso-8859-1", cte="quoted-printable")).text == OWN
    assert read("c.eml", message().decode().encode("utf-16")).text == OWN
    assert "only quoted" in read("d.eml", message("> Will you?")).problem


@pytest.mark.parametrize("newline", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize("name", ["all.mbox", "Inbox"])
def test_mbox(folder, name, newline):
    mails = [message(), message("Yes.\n>From here.\n\nFrom then on.", "Bob <bob@example.org>")]
    box = b"".join(b"From x Sat Jan  3 01:05:34 1996\n" + mail + b"\n" for mail in mails)
    path = folder({name: box.replace(b"\n", newline)}) / name
    assert [(d.name, d.author, d.text) for d in load_corpus(path).known] == [
        (f"{path}#1", "ann@example.org", OWN),
        (f"{path}#2", "bob@example.org", "Yes.\nFrom here.\n\nFrom then on."),
    ]


def test_maildir(folder):
    bob = message(sender="bob@example.org")
    tree = {"cur/1.host:2,S": message(), "new/2": message(), "tmp/3": bob, "dovecot.index": b"\0"}
    corpus = load_corpus(folder(tree | {".Sent/cur/4": bob}))
    assert [d.author[:3] for d in corpus.known] == ["bob", "ann", "ann"]
    assert (corpus.layout, corpus.notices) == ("a Maildir, by sender", ())


def test_folders_name_authors_only_while_they_match_senders(folder):
    bob = message(sender="bob@example.org")
    root = folder({"Ann/1.eml": message(), "Ann/2.txt": OWN, "Bob/1.eml": bob})
    assert load_corpus(root).authors == ("Ann", "Bob")
    (root / "Ann/2.txt").unlink()
    (root / "Ann/2.eml").write_bytes(bob)
    corpus = load_corpus(root)
    assert corpus.authors == ("ann@example.org", "bob@example.org")
    assert corpus.notices[0].kind == "senders"


@pytest.mark.parametrize("paragraphs", range(60, 160, 9))
def test_an_earlier_message_is_found_below_a_long_reply(read, paragraphs):
    own = "\n\n".join([OWN] * paragraphs)
    assert read("a.eml", message(f"{own}\n\nFrom: Bob\nSent: Monday\n\nWill you?")).text == own
