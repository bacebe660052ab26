"""The loop of `ledgergym eval`, for a framework that asks the model. It has that outcome, or raises."""

import asyncio
import re
from dataclasses import dataclass
from typing import Protocol

from ledgergym.errors import LedgergymError
from ledgergym.replies import Reply, least_tokens

NOTICES = {
    "bad_call": "Nothing was run: the tool call in your last reply could not be parsed. Send it again.",
    "no_action": "Your last reply held no tool call and no answer. Call a tool to carry on, or say that you are done.",
    "cut_reply": "Your reply was cut off at the token limit. Carry on, in smaller steps.",
    "cut_call": (
        "Not run: your reply was cut off at the token limit during this call. Send it again in smaller parts."
    ),
    "bad_arguments": "Not run: the arguments must be one valid JSON object. Send the call again.",
    "restart": (
        "Your context window filled up, so the conversation starts again here. Your files are as you left them, and so "
        "is your score. Look at the workspace and your notes to see where you are, then carry on with the task."
    ),
}

MOST_CUT_REPLIES_IN_A_ROW = 3
MOST_STALLS_IN_A_ROW = 5
MOST_GUESSED_OVERFLOWS = 3
SECONDS_BEFORE_RETRIES = (0.5, 1.0, 2.0)
LONGEST_RECAP = 20_000
LONGEST_EXCERPT = 1500
# A router's providers differ in their chat templates, and so in their counts for one prompt.
LEAST_SHARE_OF_EARLIER_COUNT = 0.85

_RATE_LIMIT = re.compile(r"rate.?limit|throttl|per minute|please wait", re.IGNORECASE)
_UNPARSED_CALL = re.compile(r"tool_use_failed|(error parsing|failed to parse) tool call", re.IGNORECASE)


class Refusal(LedgergymError):
    """The provider refused a request. `is_overflow` if the framework knows that it was too long."""

    def __init__(self, message: str, is_overflow: bool) -> None:
        super().__init__(message)
        self.is_overflow = is_overflow


@dataclass(frozen=True)
class Used:
    """One tool call, and its result."""

    name: str
    arguments: str
    output: str


class Chat(Protocol):
    """One conversation, kept in a framework's own messages."""

    @property
    def has_tools(self) -> bool: ...

    @property
    def prompt_text(self) -> str: ...

    async def ask(self) -> Reply:
        """Adds the model's reply. The framework retries passing faults, and a refused request raises `Refusal`."""

    async def use_tools(self, last_is_cut: bool) -> list[Used] | None:
        """Answers the calls of the last reply. None once the task is finished."""

    def tell(self, notice: str) -> None: ...

    def restart(self) -> None:
        """Drops all but the prompt."""


def _excerpt(text: str) -> str:
    half = LONGEST_EXCERPT // 2
    return text if len(text) <= LONGEST_EXCERPT else f"{text[:half]}\n[...]\n{text[-half:]}"


def _recap(steps: list[str]) -> str:
    """Takes at most a quarter of the text that did not fit, which is all we know of the window's size."""
    room = min(LONGEST_RECAP, sum(map(len, steps)) / 4)
    latest: list[str] = []
    for step in map(_excerpt, reversed(steps)):
        room -= len(step)
        if room < 0:
            break
        latest.insert(0, step)
    return "\n\n".join([NOTICES["restart"], *(["Your latest steps, shortened:", *latest] if latest else [])])


class Conversation:
    def __init__(self, chat: Chat) -> None:
        self._chat = chat
        self._has_begun = False
        self._guesses = 0
        self._stalls_in_a_row = 0
        self._cuts_in_a_row = 0
        # These two cover the context since its last restart.
        self._steps: list[str] = []
        self._least_tokens = least_tokens(chat.prompt_text)

    async def run(self) -> None:
        """Returns when what the model has done is to be graded."""
        while True:
            try:
                reply = await self._ask_within_window()
            except Refusal as refusal:
                if not (self._chat.has_tools and _UNPARSED_CALL.search(str(refusal))):
                    raise
                self._answer_stall("bad_call")
                continue
            if reply is None or not await self._answer(reply):
                return

    async def _answer(self, reply: Reply) -> bool:
        """Whether the episode goes on."""
        outcome = reply.outcome(self._chat.has_tools)
        used = await self._chat.use_tools(reply.is_cut) if outcome == "calls" else []
        if outcome == "done" or used is None:
            return False
        self._remember(reply, used)
        self._cuts_in_a_row = self._cuts_in_a_row + 1 if reply.is_cut else 0
        if self._cuts_in_a_row == MOST_CUT_REPLIES_IN_A_ROW:
            return False
        if outcome == "calls":
            self._stalls_in_a_row = 0
        elif outcome == "cut_reply":
            self._chat.tell(NOTICES[outcome])
        else:
            self._answer_stall(outcome)
        return True

    def _remember(self, reply: Reply, used: list[Used]) -> None:
        said = [f"[you said] {reply.text}"] if reply.text else []
        self._steps.append("\n".join(said + [f"[you called {call.name}] {call.arguments}" for call in used]))
        self._steps += [f"[result of {call.name}] {call.output}" for call in used]
        self._least_tokens += least_tokens(" ".join([reply.said, *(call.output for call in used)]))

    def _answer_stall(self, stall: str) -> None:
        self._stalls_in_a_row += 1
        if self._stalls_in_a_row > MOST_STALLS_IN_A_ROW:
            raise LedgergymError("the replies held no usable tool call, again and again: check the server's parsers")
        self._chat.tell(NOTICES[stall])

    async def _ask(self) -> Reply:
        reply = await self._chat.ask()
        reply.refuse_trimming(self._least_tokens)
        if not self._steps:
            self._least_tokens = max(self._least_tokens, reply.input_tokens * LEAST_SHARE_OF_EARLIER_COUNT)
        self._has_begun = True
        return reply

    def _may_be_overflow(self, refusal: Refusal) -> bool:
        """A task that never fitted is no failure of the model's."""
        return self._has_begun and not (_UNPARSED_CALL.search(str(refusal)) or _RATE_LIMIT.search(str(refusal)))

    async def _ask_with_retries(self) -> Reply:
        for seconds in SECONDS_BEFORE_RETRIES:
            try:
                return await self._ask()
            except Refusal as refusal:
                may_be_stray = self._may_be_overflow(refusal) and not refusal.is_overflow
                if not (may_be_stray or _RATE_LIMIT.search(str(refusal))):
                    raise
            await asyncio.sleep(seconds)
        return await self._ask()

    async def _ask_within_window(self) -> Reply | None:
        """None if not even a fresh context fits."""
        try:
            return await self._ask_with_retries()
        except Refusal as refusal:
            if not self._may_be_overflow(refusal):
                raise
            last = refusal
        if not last.is_overflow:
            self._guesses += 1
        if self._guesses > MOST_GUESSED_OVERFLOWS:
            raise last
        for recap in dict.fromkeys([_recap(self._steps), _recap([])]):
            self._restart(recap)
            try:
                return await self._ask()
            except Refusal as refusal:
                if not self._may_be_overflow(refusal):
                    raise
                last = refusal
        if last.is_overflow:
            return None
        raise last

    def _restart(self, recap: str) -> None:
        self._chat.restart()
        self._chat.tell(recap)
        self._steps = []
        self._least_tokens = least_tokens(self._chat.prompt_text)
        self._cuts_in_a_row = 0
