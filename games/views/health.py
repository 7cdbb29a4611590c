"""`/healthz`, for a monitor or a load balancer."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Heartbeat
from games.models.presence import THIS_PROCESS
from games.transport import layer_health

PATIENCE_SECONDS = 2
CLOCK_STOPPED = timedelta(seconds=10)

# A thread of its own, so that a database that hangs holds one thread, and the answer is in time.
_asker = ThreadPoolExecutor(1, thread_name_prefix="health")


@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    database, clock = _database_and_clock()
    layer = layer_health.is_heard()
    well = database and layer and clock
    parts = {"status": well, "database": database, "channel_layer": layer, "clock": clock}
    report = {part: "ok" if works else "down" for part, works in parts.items()}
    return JsonResponse(report, status=200 if well else 503)


def _database_and_clock() -> tuple[bool, bool]:
    asking = _asker.submit(_clock_runs)
    try:
        return True, asking.result(PATIENCE_SECONDS)
    except (Error, TimeoutError):
        asking.cancel()
        return False, False


def _clock_runs() -> bool:
    try:
        since = timezone.now() - CLOCK_STOPPED
        return Heartbeat.objects.filter(process=THIS_PROCESS, at__gt=since).exists()
    finally:
        connection.close()
