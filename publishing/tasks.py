from common.background import runs_when_due
from common.side_process import SideProcess
from gameplay.event_size import is_large
from publishing.mirror.packing import Parcel, pack
from publishing.mirror.pushing import mirrors_due, push
from publishing.models import Mirror

_side_process = SideProcess()


def _pack_aside(mirror: Mirror) -> Parcel:
    """Only the reading leaves this process. Waiting for the network slows nobody, and must not hold up an exit."""
    return _side_process.run(pack, mirror) if is_large(mirror.tournament_id) else pack(mirror)


@runs_when_due(mirrors_due, at_once=2)
def push_to_mirror(mirror_id: int) -> None:
    push(mirror_id, _pack_aside)
