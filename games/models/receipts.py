from django.db import models
from django.utils import timezone


class FormReceipt(models.Model):
    """A form that has been acted on, with the answer that a repeat of it is to get."""

    key = models.CharField(max_length=32, primary_key=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    # As the form left it. Empty for a visitor who has no session.
    session_key = models.CharField(max_length=40, blank=True)
    # Only if the form began that session: a digest of the CSRF cookie that it came with.
    browser = models.CharField(max_length=64, blank=True)
    status = models.PositiveSmallIntegerField()
    headers = models.JSONField(default=dict)
    cookies = models.TextField(blank=True)
    body = models.TextField(blank=True)
    messages = models.JSONField(default=list)
