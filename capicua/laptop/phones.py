"""Decides on which of this computer's networks the site listens. Nothing listens on one that was not chosen."""

import logging
import socket
import threading
from collections.abc import Callable

from django.utils.translation import gettext as _

from capicua.laptop.preferences import preferences, remember
from capicua.server.listening import open_listener
from common.adapters import Adapter, adapters
from common.network import remember_address
from common.refusals import Conflict

logger = logging.getLogger(__name__)


class PhoneAccess:
    def __init__(self, port: int, listen_on: Callable[[frozenset[socket.socket]], None], *, everywhere: bool) -> None:
        """With `everywhere`, the server listens on every network already, and choosing one only picks the address."""
        self.port = port
        self.listen_on = listen_on
        self.everywhere = everywhere
        self.adapters: list[Adapter] = []
        # The adapters that phones can reach. The first one's address goes on the cards.
        self.open: list[Adapter] = []
        self.phone_has_arrived = False
        # The latest choice stands first.
        self._networks: list[str] = list(preferences().get("networks", ()))
        self._listeners: dict[str, socket.socket] = {}
        # By address, what was open when last seen: its network, or None if that was not known when it was chosen.
        self._last_open: dict[str, str | None] = {}
        self._address_is_noted = False
        self._lock = threading.RLock()

    @property
    def is_wanted(self) -> bool:
        return bool(self.everywhere or self._networks or self._last_open)

    def addresses(self) -> list[str]:
        return [f"http://{adapter.address}:{self.port}" for adapter in self.open]

    def let_in(self, address: str, network: str | None) -> None:
        """`network` is the one that the page showed, so that a page left open in the hall does nothing in a café."""
        with self._lock:
            adapter = self._adapter_at(address, network)
            try:
                self._listen(adapter)
            except OSError as error:
                message = _("Capicúa cannot listen at %(address)s. Another program may be using its port.")
                raise Conflict(message % {"address": f"{address}:{self.port}"}, code="cannot_listen") from error
            self._last_open[address] = adapter.network
            if adapter not in self.open[:1]:
                self.phone_has_arrived = self._address_is_noted = False
            self._prefer(adapter.network)
            self.refresh()

    def keep_out(self, address: str, network: str | None) -> None:
        with self._lock:
            network = self._adapter_at(address, network).network or self._last_open.get(address)
            self._last_open.pop(address, None)
            self._store([other for other in self._networks if other != network])
            self.refresh()

    def saw(self, caller: str) -> None:
        if self.open and not caller.startswith("127.") and all(caller != own.address for own in self.adapters):
            self.phone_has_arrived = True

    def refresh(self) -> None:
        """Follows the computer from one network to another."""
        with self._lock:
            self.adapters = adapters()
            present = {adapter.address for adapter in self.adapters}
            # One that was never told apart cannot be known again once it has been left.
            self._last_open = {at: network for at, network in self._last_open.items() if network or at in present}
            chosen = [adapter for adapter in self.adapters if self._is_chosen(adapter) or self.everywhere]
            self.open = sorted(filter(self._is_listening, chosen), key=self._rank)
            self._listeners = {at: each for at, each in self._listeners.items() if any(at == a.address for a in chosen)}
            self.listen_on(frozenset(self._listeners.values()))
            if not self.open:
                self.phone_has_arrived = False
            elif not self._address_is_noted:
                self._address_is_noted = True
                remember_address()

    def _is_chosen(self, adapter: Adapter) -> bool:
        if adapter.network is None:
            # A router that has just come back is not known for a moment, and the hall must not be shut out by that.
            return adapter.address in self._last_open
        if adapter.address in self._last_open and self._last_open[adapter.address] is None:
            self._prefer(adapter.network)
        if adapter.network in self._networks:
            self._last_open[adapter.address] = adapter.network
        else:
            self._last_open.pop(adapter.address, None)
        return adapter.address in self._last_open

    def _rank(self, adapter: Adapter) -> int:
        network = self._last_open.get(adapter.address, "")
        if network is None:
            return -1
        return self._networks.index(network) if network in self._networks else len(self._networks)

    def _is_listening(self, adapter: Adapter) -> bool:
        try:
            self._listen(adapter)
        except OSError:
            # A new address cannot be bound for its first moments. The next look tries again.
            return False
        return True

    def _listen(self, adapter: Adapter) -> None:
        if not self.everywhere and adapter.address not in self._listeners:
            self._listeners[adapter.address] = open_listener(adapter.address, self.port)

    def _adapter_at(self, address: str, network: str | None) -> Adapter:
        for adapter in adapters():
            if adapter.address == address and (network is None or adapter.network in (network, None)):
                return adapter
        raise Conflict(_("This computer is no longer on that network. Choose again."), code="changed")

    def _prefer(self, network: str | None) -> None:
        if network:
            self._store([network, *(other for other in self._networks if other != network)])

    def _store(self, networks: list[str]) -> None:
        self._networks = networks
        try:
            remember(networks=networks)
        except OSError as error:
            logger.warning("The choice of networks holds only until Capicúa stops: %s", error)
