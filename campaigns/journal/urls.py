from django.urls import include, path

from campaigns.journal.views import editor, memories, pages, public, reports, sessions

_journal = [
    path("", pages.index, name="journal"),
    path("names/", pages.names, name="journal-names"),
    path("plot/", pages.plot, name="journal-plot"),
    path("new/", pages.edit, name="journal-page-new"),
    path("pages/<slug:key>/", pages.page, name="journal-page"),
    path("pages/<slug:key>/edit/", pages.edit, name="journal-page-edit"),
    path("pages/<slug:key>/merge/", pages.merge, name="journal-page-merge"),
    path("pages/<slug:key>/settle/", pages.settle, name="journal-page-settle"),
    path("pages/<slug:key>/delete/", pages.delete, name="journal-page-delete"),
    path("notes/<slug:key>/", sessions.note, name="journal-note"),
]

_sessions = [
    path("", sessions.index, name="sessions"),
    path("link/", reports.replace_link, name="reports-link"),
    path("<int:number>/", sessions.session, name="session"),
    path("<int:number>/details/", sessions.details, name="session-details"),
    path("<int:number>/reopen/", sessions.reopen, name="session-reopen"),
    path("<int:number>/memories/", memories.page, name="memories"),
    path("<int:number>/log/<slug:scene>/", reports.log, name="report-log"),
    path("<int:number>/report/", reports.read, name="report"),
    path("<int:number>/report/edit/", editor.edit, name="report-edit"),
    path("<int:number>/report/around/<slug:key>/", editor.around, name="report-around"),
    path("<int:number>/report/publish/", reports.publish, name="report-publish"),
    path("<int:number>/report/autosave/", editor.autosave, name="report-autosave"),
    path("<int:number>/report/export/", reports.export, name="report-export"),
    path("<int:number>/report/export.<slug:ending>", reports.export, name="report-file"),
]

_public = [
    path("", public.index, name="public-reports"),
    path("feed.xml", public.feed, name="public-feed"),
    path("pictures/<slug:key>.webp", public.picture, name="public-picture"),
    path("<int:number>/", public.report, name="public-report"),
    path("<int:number>/log/<slug:scene>/", public.log, name="public-log"),
]

urlpatterns = [
    path("c/<slug:campaign_id>/journal/", include(_journal)),
    path("c/<slug:campaign_id>/sessions/", include(_sessions)),
    path("reports/<slug:token>/", include(_public)),
]
