"""Tournaments."""

from benchmarks.commands.bench import Mistimed
from benchmarks.commands.visits.cards import Seated
from tests.process.party import Entrants, control_for


class Field(Seated, Entrants):
    """They fold when they can, since it is the tournament that is being timed."""

    def __init__(self, room, members):
        super().__init__(room, members)
        self.folding = 100

    @property
    def threads(self):
        """A stage of one table is played in the channel itself."""
        return [*super().threads, self.discord.places.channels[self.channel]]


async def sign_up(room):
    organiser, ada = room.regular, room.newcomer()
    await organiser.slash("cmo tournament create", name="Games night", start="Friday 8pm", weekly=True)
    await ada.slash("cmo tournament join")
    for act in ("how", "computer"):
        await organiser.press("tournament", act)
    for job in ("DmOpener._open_queued", "Director._work", "Announcer._work", "Tournaments._take_up_new"):
        await room.job(job)
    await ada.slash("cmo tournament leave")
    await organiser.slash("cmo tournament cancel")
    await organiser.press("tournament", "cancel-all")


async def tournament(room):
    organiser, entrants = room.regular, room.members(room.size.entrants)
    await organiser.slash("cmo tournament create", name="The Open", rounds=1)
    for entrant in entrants:
        await entrant.press("tournament", "join")
    await organiser.slash("cmo tournament begin")
    await organiser.slash("cmo tournament standings")
    field = Field(room, entrants)
    first = field.choose()
    await field.members[first.user].send(control_for(field.table, "standings"), field.table)
    while not field.podiums:
        if (choice := field.choose()) is None:
            raise Mistimed("No table asks anyone anything")
        await field.make(choice)
    await organiser.slash("cmo tournament standings")
