from campaigns.journal.plugins import AfterPublished
from campaigns.notifications import outbox, sending
from campaigns.table import registry
from campaigns.table.plugins import AfterChange, Job, Link

registry.add(
    Link("Notifications", "notifications", order=86, players=True),
    AfterChange(outbox.after_change),
    AfterPublished(outbox.report_published),
    Job(outbox.JOB, sending.send_due),
)
