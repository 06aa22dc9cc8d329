"""What was read from a spreadsheet, for a manager to check before it is imported."""

from collections import Counter

from bot.core.text import escape, name
from bot.sheets.draft import Draft
from bot.solver.text import count

_MOST_NAMES, _MOST_FAULTS, _MOST_COLUMNS = 15, 5, 6


def draft_text(draft: Draft) -> str:
    entries, faults, ignored = draft.sheet
    days = [entry.day for entry in entries]
    first, last = (f"{day.day} {day:%b %Y}" for day in (min(days), max(days)))
    games = ", ".join(
        title for title, _ in Counter(it.source.title for it in entries).most_common()
    )
    lines = [f"### I read {count(len(entries), 'score')}", f"{games}, from {first} to {last}."]
    people = sorted(draft.people, key=lambda person: person[0] in draft.links)
    for who, scores in people[:_MOST_NAMES]:
        member = f"<@{draft.links[who].id}>" if who in draft.links else "❓ **nobody yet**"
        lines.append(f"- {name(who.name, who.user_id)} → {member} · {scores:,}")
    if len(people) > _MOST_NAMES:
        lines.append(f"- And {count(len(people) - _MOST_NAMES, 'more name')}.")
    lines += (f"⚠️ {escape(fault)}" for fault in faults[:_MOST_FAULTS])
    if len(faults) > _MOST_FAULTS:
        lines.append(f"⚠️ And {count(len(faults) - _MOST_FAULTS, 'more fault')}.")
    if ignored:
        lines.append(f"Columns not read: {', '.join(map(name, ignored[:_MOST_COLUMNS]))}.")
    return "\n".join(lines)


def draft_rule(draft: Draft) -> str:
    left_out = "Faulty lines and names with no member are left out. "
    rule = "Scores on record stay as they are, unless they were late."
    return left_out + rule if draft.unlinked or draft.sheet.faults else rule
