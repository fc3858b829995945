"""The journal: its index, its pages and its search."""

from collections import defaultdict

import msgspec
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.engine.events import Viewer
from campaigns.engine.journal_pieces import Plot
from campaigns.engine.refusal import Refused
from campaigns.journal import disclosures, illustrations, mentions, notes, pages, sessions
from campaigns.journal.digest import revising
from campaigns.journal.forms import LateNoteForm, MergeForm, PageForm, SettleForm
from campaigns.journal.models import Page
from campaigns.journal.plugins import AfterPageRenamed, PageFacts
from campaigns.journal.search import MOST, search
from campaigns.journal.writing.links import Kind, fold
from campaigns.journal.writing.markup import as_html
from campaigns.journal.writing.note_syntax import Sort
from campaigns.models import Campaign
from campaigns.pictures import showings
from campaigns.table import access, dispatch, registry
from campaigns.table.forms import refuse
from campaigns.table.htmx import htmx_of
from campaigns.table.state import THE_SCREEN, THE_WARDEN, TableState
from campaigns.tokens import new_id

_QUERY_LENGTH = 200


@never_cache
def index(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign, viewer = access.member_campaign(request, campaign_id)
    context: dict[str, object] = {"campaign": campaign, "viewer": viewer}
    if query := request.GET.get("q", "").strip()[:_QUERY_LENGTH]:
        found = search(campaign, viewer, query)
        return render(
            request, "journal/search.html", context | {"query": query, "found": found, "most": MOST}
        )
    known = pages.visible(campaign, secrets=viewer.is_warden).defer("believed", "truth").in_bulk()
    by_kind: dict[str, list[Page]] = defaultdict(list)
    inside: dict[str, list[Page]] = defaultdict(list)
    for page in sorted(known.values(), key=lambda page: fold(page.name)):
        outer = known.get(page.within_id)
        nested = outer and page.kind == outer.kind == Kind.PLACE
        (inside[outer.key] if outer and nested else by_kind[page.kind]).append(page)
    plots = TableState(campaign.id).board.all(Plot) if viewer.is_warden else ()
    shown = showings.newest_for(THE_SCREEN if viewer.is_warden else viewer, showings.kept(campaign))
    context |= {"by_kind": by_kind, "inside": inside, "plots": plots, "shown": len(shown)}
    return render(request, "journal/index.html", context)


@never_cache
def names(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The pages' names, newest first, to suggest while a link is typed."""
    campaign, viewer = access.member_campaign(request, campaign_id)
    known = pages.visible(campaign, secrets=viewer.is_warden).reverse()
    return JsonResponse({"pages": list(known.values("name", "kind", "secret"))})


@never_cache
def page(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    campaign, viewer = access.member_campaign(request, campaign_id)
    found = pages.with_key(campaign, key)
    if found is None or (found.secret and not viewer.is_warden):
        raise Http404
    form = _note_form(request.POST or None, found)
    if form.is_valid():
        try:
            messages.info(request, pages.news(_note_on(found, viewer, form)))
            return redirect(found)
        except Refused as refusal:
            refuse(form, refusal)
    about = _about(campaign, viewer, found, request.GET.get("session", ""))
    return render(request, "journal/page.html", about | {"form": form, "settling": SettleForm()})


def _note_form(data: QueryDict | None, page: Page) -> LateNoteForm:
    sort = Sort.CLUE if page.kind == Kind.THREAD else Sort.NOTE
    return LateNoteForm(data, initial={"sort": sort, "secret": page.secret})


def _note_on(page: Page, viewer: Viewer, form: LateNoteForm) -> list[Page]:
    parsed = form.parsed_note()
    if not page.is_linked_from(parsed.text):
        parsed = msgspec.structs.replace(parsed, text=f"{parsed.text} ([[{page.name}]])")
    with revising(page.campaign_id) as state:
        return notes.add(state, viewer, sessions.current(state.campaign), parsed, state.now)


def _about(campaign: Campaign, viewer: Viewer, page: Page, opened: str) -> dict[str, object]:
    warden, board = viewer.is_warden, TableState(campaign.id).board
    reader = pages.reader(campaign, secrets=warden)
    known = pages.visible(campaign, secrets=warden).defer("believed", "truth").in_bulk()
    mentioned = mentions.by_session(page, viewer, opened)
    truth = page.truth if warden else ""
    return {
        "campaign": campaign,
        "viewer": viewer,
        "page": page,
        "believed": as_html(page.believed, illustrations.for_member(reader, campaign, page.believed)),
        "truth": as_html(truth, illustrations.for_member(reader, campaign, truth)),
        "around": pages.surroundings(page, known)[::-1],
        "contents": [inner for inner in known.values() if inner.within_id == page.pk],
        "facts": [
            fact
            for facts in registry.every(PageFacts)
            for key in page.keys
            for fact in facts.say(campaign, board, viewer, key)
        ],
        "plots": [plot for plot in board.all(Plot) if warden and plot.about in page.keys],
        "twin": pages.twin(page),
        "mentioned": mentioned,
        "notes": mentions.rendered_notes(mentioned, reader),
    }


@never_cache
def edit(request: HttpRequest, campaign_id: str, key: str = "") -> HttpResponse:
    campaign = access.warden_campaign(request.user, campaign_id)
    fresh = Page(campaign=campaign, kind=request.GET.get("kind", Kind.PERSON))
    found = get_object_or_404(campaign.pages, key=key) if key else fresh
    was_called, was_secret = found.name, found.secret
    form = PageForm(request.POST or None, found)
    if form.is_valid():
        try:
            with revising(campaign.id) as state:
                introduced = pages.save(found, was_called=was_called)
                _tell_of_renaming(state)
            messages.info(request, pages.news([found] * was_secret + introduced))
            if found.secret and not was_secret:
                messages.warning(request, disclosures.left_by_hiding(found))
            return redirect(found)
        except Refused as refusal:
            refuse(form, refusal)
    context = {"campaign": campaign, "viewer": THE_WARDEN, "form": form, "key": key, "name": was_called}
    context |= {"merging": MergeForm(None, found), "pictures": illustrations.choices(campaign)}
    return render(request, "journal/page_edit.html", context)


def _tell_of_renaming(state: TableState) -> None:
    for follow in registry.every(AfterPageRenamed):
        follow.run(state)


def _wardens_page(request: HttpRequest, campaign_id: str, key: str) -> Page:
    return get_object_or_404(access.warden_campaign(request.user, campaign_id).pages, key=key)


@require_POST
def merge(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    found = _wardens_page(request, campaign_id, key)
    form = MergeForm(request.POST, found)
    if not form.is_valid():
        messages.error(request, "Choose the page to merge it with.")
        return redirect("journal-page-edit", campaign_id, key)
    with revising(campaign_id) as state:
        into = get_object_or_404(state.campaign.pages, key=form.cleaned_data["into"])
        if "confirmed" not in request.POST and (disclosure := disclosures.of_merging(found, into)):
            context = {"campaign": state.campaign, "viewer": THE_WARDEN, "page": found, "into": into}
            return render(request, "journal/merge.html", context | {"disclosure": disclosure})
        pages.merge(found, into)
        _tell_of_renaming(state)
    return redirect("journal-page", campaign_id, key)


@require_POST
def delete(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    found = _wardens_page(request, campaign_id, key)
    with revising(campaign_id):
        found.contents.update(within=found.within)
        found.delete()
    messages.success(request, f"The page for {found} is deleted. Notes that name it keep their words.")
    return redirect("journal", campaign_id)


@require_POST
def settle(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    found = _wardens_page(request, campaign_id, key)
    form = SettleForm(request.POST)
    if form.is_valid():
        with revising(campaign_id):
            pages.settle(found, **form.cleaned_data)
    elif htmx_of(request):
        about = _about(found.campaign, THE_WARDEN, found, request.GET.get("session", ""))
        return render(
            request, "journal/page.html", about | {"form": _note_form(None, found), "settling": form}
        )
    else:
        messages.error(request, " ".join(map(str, form.errors["outcome"])))
    return redirect(found)


@require_POST
def plot(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Closes a secret thread or sets it in motion, by the same commands as the console's buttons."""
    campaign = access.warden_campaign(request.user, campaign_id)
    found = TableState(campaign.id).board.find(request.POST.get("plot", ""), Plot)
    if found is None:
        return redirect("journal", campaign_id)
    starts = "start" in request.POST
    order = dispatch.Request(new_id(), found.command if starts else "close_plot", {"plot": [found.id]})
    errors = dispatch.answer(campaign.id, THE_WARDEN, msgspec.json.encode(order)).errors
    for error in errors.values():
        messages.error(request, error)
    return redirect("console" if starts and not errors else "journal", campaign_id)
