from django.db import models


class Sending(models.Model):
    """The latest sending of a page's form that changed something.

    Its digests are keyed with the page's token, which is stored nowhere, so what was typed cannot be found from them.
    """

    page = models.CharField(primary_key=True, max_length=32)
    values = models.CharField(max_length=32)
    sent_at = models.DateTimeField(db_index=True)
    # Where it redirected to. It is empty if the answer was a page, and null until there is an answer.
    landing = models.TextField(null=True)  # noqa: DJ001
    # A digest of each value that this page has saved, by its field's name.
    saved = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.page
