from campaigns.exports.archive import deleting, uploads
from campaigns.exports.plugins import LineData
from campaigns.pictures import showings
from campaigns.table import registry
from campaigns.table.plugins import Job, Link

registry.add(Link("Downloads", "exports:rounds", order=92), Link("Archive", "archive", order=95))
registry.add(*(LineData(key, str) for key in showings.LINE_DATA))
registry.add(Job(deleting.JOB, deleting.sweep), Job(uploads.JOB, uploads.restore_next))
