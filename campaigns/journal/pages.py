"""Finding, making, renaming and merging the journal's pages."""

from collections.abc import Callable, Iterable, Mapping

from django.db.models import QuerySet

from campaigns.engine.events import Viewer
from campaigns.engine.journal_pieces import Ref
from campaigns.engine.refusal import Refused
from campaigns.engine.words import listed
from campaigns.journal import sessions
from campaigns.journal.models import Page
from campaigns.journal.page_lookup import PageLookup, entries
from campaigns.journal.writing import density, passages
from campaigns.journal.writing.links import Kind, Link, PageIndex, clean_name, fold, links_in
from campaigns.journal.writing.markup import Reader
from campaigns.models import Campaign
from campaigns.table.jinja import url

NEW_PAGES_AT_ONCE = 40


def visible(campaign: Campaign, *, secrets: bool) -> QuerySet[Page]:
    return campaign.pages.all() if secrets else campaign.pages.filter(secret=False)


def page_index(campaign: Campaign, *, secrets: bool) -> PageIndex:
    return PageIndex(entries(visible(campaign, secrets=secrets)))


def reader(campaign: Campaign, *, secrets: bool, lookup: PageLookup | None = None) -> Reader:
    """For a few short texts, a `lookup` is quicker than reading every page's name."""
    index = lookup.index(secrets=secrets) if lookup else page_index(campaign, secrets=secrets)
    return Reader(index, secrets, lambda key: url("journal-page", campaign.id, key))


def names(campaign: Campaign, viewer: Viewer, kind: Kind) -> list[str]:
    known = visible(campaign, secrets=viewer.is_warden).filter(kind=kind)
    return sorted(set(known.values_list("name", flat=True)), key=fold)


def current_name(campaign: Campaign, ref: Ref) -> str:
    return page.name if (page := with_key(campaign, ref.key)) else ref.name


def with_key(campaign: Campaign, key: str) -> Page | None:
    merged = (page for page in campaign.pages.exclude(former_keys="") if key in page.keys)
    return campaign.pages.filter(key=key).first() or next(merged, None)


def named(campaign: Campaign, name: str, *, secrets: bool) -> Page | None:
    entry = PageLookup(campaign, [name]).index(secrets=secrets).find(name)
    return campaign.pages.get(key=entry.key) if entry else None


def surroundings(page: Page, among: Mapping[int, Page]) -> list[Page]:
    """The places that hold the page, from the innermost outwards, as far as they are in `among`."""
    found: list[Page] = []
    outer = among.get(page.within_id or 0)
    while outer and outer not in (page, *found):
        found.append(outer)
        outer = among.get(outer.within_id or 0)
    return found


def refer(campaign: Campaign, name: str, kind: Kind, within: Ref | None = None, secret: bool = False) -> Ref:
    """A reference to the page of that name, which is made if there is none.

    Unless `secret` is set, a secret page of that name becomes known.
    """
    page, _ = _introduce(campaign, clean_name(name), kind, secret=secret, by_warden=True)
    outer = with_key(campaign, within.key) if within else None
    if outer and not page.within_id and not _holds(page, outer):
        page.within = outer
        page.save(update_fields=["within"])
    return Ref(page.key, page.name)


def refer_to_all(campaign: Campaign, names: Iterable[str], kind: Kind) -> dict[str, Ref]:
    """What `refer` gives for each name, in a few queries for them all."""
    if not (cleaned := {name: clean_name(name) for name in names}):
        return {}
    known, everything = page_index(campaign, secrets=False), page_index(campaign, secrets=True)
    session, refs = sessions.current(campaign), {}
    new: dict[str, Page] = {}
    for typed, name in cleaned.items():
        if entry := known.find(name) or everything.find(name):
            refs[typed] = Ref(entry.key, entry.name)
        else:
            page = new.setdefault(
                fold(name), Page(campaign=campaign, name=name, kind=kind, opened_in=session)
            )
            refs[typed] = Ref(page.key, page.name)
    revealed = campaign.pages.filter(secret=True, key__in=[ref.key for ref in refs.values()])
    revealed.update(secret=False, opened_in=session)
    Page.objects.bulk_create(new.values())
    return refs


def introduce_links(
    campaign: Campaign,
    text: str,
    *,
    secret: bool,
    by_warden: bool = True,
    was_open: str = "",
    check: Callable[[set[str]], None] | None = None,
) -> list[Page]:
    """Gives each [[link]] a page, as secret as the words around it. Returns those made, or made known.

    `was_open` is the text before an edit, if the party could read it. Its links reveal nothing anew.
    `check` is given the names that the party has no page for, and may refuse.
    """
    old_links = " ".join(run.text for run in passages.read(was_open, secrets=False) if not run.fold)
    links: dict[tuple[str, bool], Link] = {}
    for run in passages.read(text, secrets=True):
        for link in links_in(run.text):
            links.setdefault((fold(link.name), secret or run.secret or bool(run.fold)), link)
    lookup = PageLookup(campaign, (name for name, _ in links))
    everything, known = lookup.index(secrets=True), lookup.index(secrets=False)
    unknown = {name for name, _ in links if not known.find(name)}
    if len(unknown) > NEW_PAGES_AT_ONCE:
        raise Refused(f"One text can bring in {NEW_PAGES_AT_ONCE} new pages. Split it in two.", "text")
    if check:
        check(unknown)
    introduced = []
    for (name, hidden), link in links.items():
        entry = (everything if by_warden or hidden else known).find(name)
        if entry and entry.is_linked_from(old_links):
            continue
        if entry is None or (entry.secret and not hidden and not known.find(name)):
            page, fresh = _introduce(campaign, clean_name(link.name), link.kind, hidden, by_warden)
            if fresh:
                introduced.append(page)
    return introduced


def _introduce(campaign: Campaign, name: str, kind: Kind, secret: bool, by_warden: bool) -> tuple[Page, bool]:
    """Finds, reveals or makes the page of that name, and says whether it is new to its readers.

    A player who happens on a secret page's name gets a new page, and so learns nothing.
    """
    if page := named(campaign, name, secrets=secret):
        return page, False
    if by_warden and (page := named(campaign, name, secrets=True)):
        page.secret, page.opened_in = False, sessions.current(campaign)
        page.save(update_fields=["secret", "opened_in"])
        return page, True
    return campaign.pages.create(
        name=name, kind=kind, secret=secret, opened_in=sessions.current(campaign)
    ), True


def _holds(page: Page, other: Page) -> bool:
    """Whether `other` is this page, or lies inside it at any depth."""
    return page == other or page in surroundings(other, page.campaign.pages.in_bulk())


def twin(page: Page) -> Page | None:
    """The public page, if any, that players have begun under this secret page's name."""
    return named(page.campaign, page.name, secrets=False) if page.secret else None


def save(page: Page, *, was_called: str = "") -> list[Page]:
    """Saves an edited page, and returns the pages that its text brings in.

    Links to the name that it `was_called` still lead to it.
    """
    page.name = clean_name(page.name)
    former = [clean_name(name) for name in (*page.former_names.splitlines(), was_called) if name.strip()]
    page.former_names = _former_names(former, but=page.name)
    _refuse_taken_names(page, was_called)
    if page.pk and page.within and _holds(page, page.within):
        raise Refused(f"{page.within} is inside {page}, so it cannot hold it too.", "within")
    page.opened_in = page.opened_in or sessions.current(page.campaign)
    namesake = None if page.secret else _namesake(page)
    stored = visible(page.campaign, secrets=False).filter(key=page.key).first()
    was = page.campaign.pages.filter(key=page.key).values_list("believed", "truth").first() or ("", "")
    density.check(page.believed, "A page", was[0], "believed")
    density.check(page.truth, "A page", was[1], "truth")
    page.save()
    if namesake:
        merge(namesake, page)
    introduced = introduce_links(
        page.campaign, page.believed, secret=page.secret, was_open=stored.believed if stored else ""
    )
    return introduced + introduce_links(page.campaign, page.truth, secret=True)


def news(introduced: Iterable[Page]) -> str:
    """A notice that lists those of these pages that the party can see, or "" if there are none."""
    known = [with_other_names(page) for page in introduced if not page.secret]
    return f"Now in the party's journal: {listed(known)}." if known else ""


def with_other_names(page: Page) -> str:
    """The page's name and kind, with its former names, which anyone who may read it can learn from links."""
    former = page.former_names.splitlines()
    return f"{page.name} ({page.kind}{f', also called {listed(former)}' if former else ''})"


def _former_names(names: Iterable[str], but: str) -> str:
    return "\n".join({fold(name): name for name in names if fold(name) != fold(but)}.values())


def _namesake(page: Page) -> Page | None:
    others = visible(page.campaign, secrets=False).exclude(key=page.key)
    return next((other for other in others if fold(other.name) == fold(page.name)), None)


def _refuse_taken_names(page: Page, was_called: str) -> None:
    others = PageIndex(other.entry for other in page.campaign.pages.exclude(key=page.key))
    for name in (page.name, *page.former_names.splitlines()):
        if fold(name) == fold(was_called) or not (other := others.find(name)):
            continue
        field = "name" if name == page.name else "former_names"
        if fold(other.name) == fold(name):
            raise Refused(f"There is a page called {other.name} already. If they are one, merge them.", field)
        raise Refused(
            f"“{name}” still leads to {other.name}. Take it off that page's former names first.", field
        )


def merge(page: Page, into: Page) -> None:
    """Merges one page into another.

    If only one is secret, the public one survives and gains the other's names, and the secret text stays the
    Warden's.
    """
    if page.secret and not into.secret:
        page.believed, page.truth = "", _joined(page.believed, page.truth)
    elif into.secret and not page.secret:
        return merge(into, page)
    into.believed, into.truth = _joined(into.believed, page.believed), _joined(into.truth, page.truth)
    former = (*into.former_names.splitlines(), page.name, *page.former_names.splitlines())
    into.former_names = _former_names(former, but=into.name)
    into.former_keys = " ".join((*into.former_keys.split(), *page.keys))
    if into.within_id in (None, page.pk) and page.secret == into.secret:
        into.within = None if page.within and _holds(into, page.within) else page.within
    into.save()
    for inner in page.contents.all():
        inner.within = page.within if _holds(inner, into) and page.within != inner else into
        inner.save(update_fields=["within"])
    page.delete()
    return None


def _joined(*texts: str) -> str:
    return "\n\n".join(passages.write(passages.read(text, secrets=True)) for text in texts if text.strip())


def thread(campaign: Campaign, key: str) -> Page:
    if not (page := with_key(campaign, key)) or page.kind != Kind.THREAD:
        raise Refused("That thread is no longer in the journal.")
    return page


def settle(thread: Page, *, closed: bool, outcome: str = "") -> None:
    """Closes a thread in the current session, or opens it again."""
    thread.closed_in = sessions.current(thread.campaign) if closed else None
    thread.outcome = outcome if closed else ""
    thread.save(update_fields=["closed_in", "outcome"])
