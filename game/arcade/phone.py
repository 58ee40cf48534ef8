"""Messages that arrive during a drive. The player's eyes stay on the phone until they have typed a reply."""

from random import Random

from game.arcade.route import Route
from game.words import tr_later

KEYS = 4  # that a reply is typed with
_CHATS = (
    (tr_later("Where are you?"), tr_later("On my way")),
    (tr_later("Pizza or noodles?"), tr_later("Pizza, please")),
    (tr_later("Are you coming tonight?"), tr_later("Yes, at eight")),
    (tr_later("Did you see my video?"), tr_later("So funny")),
    (tr_later("Can you give me a lift?"), tr_later("Be there soon")),
)
_TAPS, _QUIET = 4, (5.0, 10.0)  # for a reply; s between messages


class Phone:
    def __init__(self, route: Route) -> None:
        self._chance = Random(route.seed)
        self._answered: list[tuple[float, float]] = []  # from when until when each was open
        self._next_message(0.0)

    def _next_message(self, now: float) -> None:
        self.arrives_at = now + self._chance.uniform(*_QUIET)
        self.message, self.reply = self._chance.choice(_CHATS)
        self.taps, self.tapped = [self._chance.randrange(KEYS) for _ in range(_TAPS)], 0

    def is_open(self, time: float) -> bool:
        return time >= self.arrives_at

    def was_open(self, start: float, end: float) -> bool:
        return self.is_open(end) or any(opened < end and start < shut for opened, shut in self._answered)

    def tap(self, key: int, time: float) -> None:
        if self.is_open(time) and key == self.taps[self.tapped]:
            self.tapped += 1
            if self.tapped == len(self.taps):
                self._answered.append((self.arrives_at, time))
                self._next_message(time)
