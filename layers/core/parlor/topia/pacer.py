"""Slows one click's calls to the rate that Topia admits. Until Topia says 429, it holds nothing back."""

import math
import threading

from parlor import clock
from parlor.topia.errors import Throttled

# Calls a second. The first estimate can rest on very few calls, so it starts no lower than this.
_LOWEST_FIRST_RATE = 5.0
_LOWEST_RATE = 1.0
_HEADROOM = 0.9
# What each admitted call adds to the rate: much until a paced call is turned away, and little after that.
_FAST_GROWTH, _SLOW_GROWTH = 0.3, 0.02
# For a 429 with no Retry-After. A single one may be a stray.
_FIRST_PAUSE_SECONDS, _PAUSE_SECONDS = 0.1, 1.0


class Pacer:
    def __init__(self) -> None:
        self.rate = math.inf
        """Calls a second."""
        self.next_turn = 0.0
        self.slowest = 0.0
        """The longest that Topia has taken to answer a call, in seconds."""
        self._lock = threading.Lock()
        self._started: list[float] = []
        """When each call began, but for those that were turned away."""
        self._throttles = 0
        self._paused_until = 0.0
        self._slowed_at = -math.inf
        self._rate_before = math.inf

    def wait_for_turn(self, latest: float) -> float:
        """Returns the time at which the call starts. Raises Throttled if that would be after `latest`."""
        while True:
            with self._lock:
                now, throttles = clock.now(), self._throttles
                turn = max(now, self.next_turn)
                if turn > latest:
                    raise Throttled
                self.next_turn = turn + 1 / self.rate
            if turn > now:
                clock.sleep(turn - now)
            with self._lock:
                if turn == now or throttles == self._throttles:  # A 429 voids the turns given out before it.
                    self._started.append(turn)
                    return turn

    def admitted(self, started_at: float) -> None:
        with self._lock:
            self.slowest = max(self.slowest, clock.now() - started_at)
            if started_at > self._slowed_at:
                self.rate += _FAST_GROWTH if self._rate_before == math.inf else _SLOW_GROWTH

    def throttled(self, started_at: float, retry_after: float | None) -> None:
        """Pause, and go on at the rate of the calls that got through in the second before this one."""
        with self._lock:
            now = clock.now()
            self._started.remove(started_at)
            self._throttles += 1
            if retry_after is None:
                retry_after = _FIRST_PAUSE_SECONDS if self._throttles == 1 else _PAUSE_SECONDS
            self.next_turn = self._paused_until = max(self._paused_until, now + retry_after)
            if self._throttles == 1:
                return
            if started_at > self._slowed_at:  # The calls of one burst slow us down once, not once each.
                self._slowed_at, self._rate_before = now, self.rate
            got_through = sum(at > started_at - 1 for at in self._started)
            if self._rate_before == math.inf:
                self.rate = max(got_through, _LOWEST_FIRST_RATE)
            else:
                believable = min(max(got_through, self._rate_before / 2), self._rate_before)
                self.rate = max(_HEADROOM * believable, _LOWEST_RATE)
