"""Where a player adds, changes and withdraws their memories of a session."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from campaigns.engine import limits
from campaigns.engine.refusal import Refused
from campaigns.journal import memories
from campaigns.journal.digest import revising
from campaigns.journal.models import Report
from campaigns.table import access


@never_cache
def page(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    campaign, viewer = access.member_campaign(request, campaign_id)
    report = get_object_or_404(Report, session__campaign=campaign, session__number=number)
    if viewer.is_warden:
        return redirect("report-edit", campaign_id, number)
    session, key, typed = report.session, request.POST.get("memory", ""), request.POST.get("text", "")
    refusal = ""
    if request.method == "POST":
        try:
            with revising(campaign_id) as state:
                if "withdraw" in request.POST:
                    memories.withdraw(viewer, session, key)
                elif key:
                    memories.change(viewer, session, key, typed)
                else:
                    memories.add(state, viewer, session, typed)
            messages.success(request, "Withdrawn." if "withdraw" in request.POST else "Sent to the Warden.")
            return redirect("memories", campaign_id, number)
        except Refused as refused:
            refusal = refused.message
    own = memories.own(session, viewer)
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "report": report,
        "memories": [(memory, memories.paragraph(memory) in report.edition_text) for memory in own],
        "refusal": refusal,
        # A refused change goes back in its own box, or in the one for a new memory if that has gone.
        "refused": key if any(memory.key == key and memory.is_waiting for memory in own) else "",
        "typed": typed,
        "limits": limits,
    }
    return render(request, "journal/memories.html", context)
