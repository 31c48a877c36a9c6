"""A slow scorer to check the real one against.

It tries every use of every card in every group. Each use notes facts about itself, and the rules that
reach across groups are checked last, on the facts of the whole hand.
"""

from itertools import combinations

from tests.engine.scoring.plain_rules import (
    DOWN,
    FOOLS_ORDER,
    UP,
    USUAL_ORDER,
    Counted,
    is_wild,
    kinds_made,
    printed_values,
    wilds_counted,
)

AT_MOST_ONE = ("up", "down", "given", "worth")


class BruteForce:
    def __init__(self, hand, deck, effects):
        self.hand, self.deck, self.effects = hand, deck, effects
        self.order = FOOLS_ORDER if "fool" in effects else USUAL_ORDER
        self.atuin = "atuin" in effects and deck.specials["atuin"] in hand
        self.elephants = "elephants" in effects and deck.specials["elephants"] in hand
        self.ways = {}
        uses = [list(self._uses(card)) for card in hand]
        self._try(uses, lambda values: None not in values and sum(values) <= 21)
        self._try(uses, lambda values: values[-1] in (None, 9, 10, 11) and values.count(None) <= 2)
        self._try(uses, lambda values: values[-1] is None)
        self._try_elephants()

    def best(self, laid=None):
        """The groups as (kind, nulls) and the highest one's wilds; None if `laid` (of places) is illegal."""
        allowed = self.ways if laid is None else {g: self.ways.get(g, {}) for g in map(frozenset, laid)}
        must_lay = frozenset().union(*allowed) if laid is not None else frozenset()
        hands = {(frozenset(), frozenset()): ()}
        for place, card in enumerate(self.hand):
            spare = (
                [frozenset(snapshot) for snapshot in self._spare_facts(card)] if place not in must_lay else []
            )
            starting = [(group, ways) for group, ways in allowed.items() if min(group) == place]
            grown = {}
            for (used, snapshot), groups in hands.items():
                if place in used:
                    _keep(grown, used - {place}, snapshot, groups)
                    continue
                for more in spare:
                    _keep(grown, used, snapshot | more, groups)
                for group, ways in starting:
                    for more, made in ways.items() if not group & used else ():
                        _keep(grown, (used | group) - {place}, snapshot | more, (*groups, made))
            hands = grown
        legal = [groups for (_, snapshot), groups in hands.items() if self._legal(snapshot)]
        if not legal:
            return None
        heights, wilds = max(map(_merit, legal))
        return [(self.order[place], -nulls) for place, nulls in heights], -wilds

    def _zeroed(self, card):
        return card[0] == "A" and ("zeroed" in self.effects or {"sender", "wild"} <= self.effects)

    def _spare_facts(self, card):
        """What may be done to a card even if it is in no group."""
        yield []
        wild = is_wild(card, self.deck, self.effects)
        if self._zeroed(card):
            return
        ace = ["ace"] if card[0] == "A" and "sender" in self.effects else []
        for name, shifts in (("down", DOWN), ("up", UP)):
            if self.atuin and not wild and card[0] in shifts:
                yield [(name, card), *ace]
        sent = card in self.deck.eights and "sender" in self.effects
        if "cursed" in self.effects and (card[0] == "A" or (wild and not sent)):
            yield [("given", card), *ace]

    def _uses(self, card):
        """Each (Counted, facts) that the card may be in a group."""
        deck, effects = self.deck, self.effects
        if self._zeroed(card):
            return
        wild, eight = is_wild(card, deck, effects), card in deck.eights
        values = printed_values(card)
        if wild:
            values = range(2, 11) if eight and "sender" in effects else range(1, 12)
        elif eight and "null" in effects:
            values = [0, 8]
        options = [(value, wild or card[0] in "JQK", []) for value in values]
        if card[1] == "a" or (wild and eight):
            options.append((None, False, []))
        for snapshot in list(self._spare_facts(card))[1:]:
            value = {"given": 1, "down": DOWN.get(card[0]), "up": UP.get(card[0])}[snapshot[0][0]]
            options.append((value, True, snapshot))
            if card[1] == "a":
                options.append((None, False, snapshot))
        if self.elephants and card[0] in "9T":
            options.append((DOWN[card[0]], False, ["gift"]))
        if self.elephants and card == deck.specials["elephants"]:
            options = [(value, picture, [*snapshot, "unpaid"]) for value, picture, snapshot in options]
            options += [(worth, False, [("worth", worth), "gift"]) for worth in range(1, 9)]
        rule_ten = effects & {"archchancellor", "archchancellor-wild"}
        for value, picture, snapshot in options:
            noted = {
                "eleven": value == 11 and "cursed" in effects,
                "ace": card[0] == "A" and "sender" in effects,
                "eight": eight and "sender" in effects,
                "him": card == deck.specials["archchancellor"] and rule_ten,
                "at 8": eight and value == 8 and rule_ten,
            }
            counted = Counted(card, value, picture and value == 10, wild)
            yield counted, frozenset([*snapshot, *(fact for fact in noted if noted[fact])])

    def _try(self, uses, promising, places=(), cards=(), snapshot=frozenset()):
        if len(cards) >= 2:
            for kind in kinds_made(cards, self.deck, self.effects):
                self._note(kind, places, cards, snapshot)
        values = [one.value for one in cards]
        for place in range(places[-1] + 1 if places else 0, len(uses)):
            for one, more in uses[place]:
                if promising([*values, one.value]) and _possible(snapshot | more):
                    self._try(uses, promising, (*places, place), (*cards, one), snapshot | more)

    def _try_elephants(self):
        wild_eights = self.deck.eights if "wild" in self.effects else ()
        places = [n for n, card in enumerate(self.hand) if card[0] in "9T" or card in wild_eights]
        for four in combinations(places if self.elephants else (), 4):
            cards = [Counted(self.hand[n], 11, False, self.hand[n] in wild_eights) for n in four]
            worth = sum(printed_values(one.card)[0] for one in cards) - 32
            snapshot = {("elephants", four), ("worth", worth), "eleven"}
            self._note("elephants-double-onion", four, cards, frozenset(snapshot))

    def _note(self, kind, places, cards, snapshot):
        deathly = kind == "double-onion" or (kind == "triple-onion" and "wild" in self.effects)
        if deathly and "death" in self.effects:
            snapshot |= {("deathly", one.card) for one in cards if one.card[0] in "JQK"}
        if kind == "great-onion":
            snapshot |= {"great"}
        made = (self.order.index(kind), -sum(one.value == 0 for one in cards))
        way = (made, -wilds_counted(kind, cards, self.deck))
        ways = self.ways.setdefault(frozenset(places), {})
        ways[snapshot] = max(way, ways.get(snapshot, way))

    def _legal(self, snapshot):
        count = [fact[0] for fact in snapshot if isinstance(fact, tuple)].count
        pictures = sum(card[0] in "JQK" for card in self.hand)
        curse_owed = "cursed" in self.effects and "eleven" in snapshot and "great" not in snapshot
        broken = (
            count("up") != count("down"),
            count("elephants") > 1,
            count("elephants") and (count("up") or "unpaid" in snapshot),
            "gift" in snapshot and not count("elephants"),
            curse_owed and not count("given"),
            {"ace", "eight"} <= snapshot,
            {"him", "at 8"} <= snapshot,
            count("deathly") == pictures >= 2,
        )
        return not any(broken)


def _possible(snapshot):
    names = [fact[0] for fact in snapshot if isinstance(fact, tuple) and fact[0] in AT_MOST_ONE]
    return len(names) == len(set(names))


def _merit(groups):
    ordered = sorted(groups, reverse=True)
    return [height for height, _ in ordered], ordered[0][1] if ordered else 0


def _keep(hands, used, snapshot, groups):
    if _possible(snapshot) and (
        (used, snapshot) not in hands or _merit(groups) > _merit(hands[used, snapshot])
    ):
        hands[used, snapshot] = groups
