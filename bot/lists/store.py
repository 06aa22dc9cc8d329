"""Lists saved under a name. Games name the words, not the saved list, and so outlive it."""

from bot.core import store as core_store
from bot.core.connection import Session
from bot.lists.saved import Owner, SavedList, folded
from bot.solver import WordList


async def lists_of(db: Session, *owners: Owner) -> list[SavedList]:
    """Each owner's lists in turn, by name."""
    sql = """SELECT id, name, secrets, others, length, is_default, any_guess FROM saved_lists
        WHERE guild_id = ? AND user_id = ?"""
    return [
        SavedList(number, owner, name, secrets, others, length, bool(is_default), bool(any_guess))
        for owner in owners
        for number, name, secrets, others, length, is_default, any_guess in sorted(
            await db.all(sql, owner), key=lambda row: folded(row[1])
        )
    ]


async def words_of(db: Session, saved: SavedList) -> str | None:
    """None if the list has just been deleted."""
    sql = """SELECT words FROM saved_lists JOIN word_lists ON word_lists.id = list_id
        WHERE saved_lists.id = ?"""
    text: str | None = await db.value(sql, (saved.id,))
    return text


async def put_list(
    db: Session, owner: Owner, name: str, words: WordList, any_guess: bool, number: int
) -> int:
    """Add a list, or change the one with that number. Returns its number."""
    columns = {
        "name": name,
        "list_id": await core_store.store_list(db, words.text),
        "secrets": len(words.secrets),
        "others": len(words.guesses) - len(words.secrets),
        "length": words.length,
        "any_guess": any_guess,
    }
    if not number:
        return await db.insert("saved_lists", **owner._asdict(), **columns)
    await db.update("saved_lists", number, **columns)
    await core_store.delete_unused_lists(db)
    return number


async def set_default(db: Session, saved: SavedList, is_default: bool) -> None:
    if is_default:
        await db.run(
            "UPDATE saved_lists SET is_default = 0 WHERE guild_id = ? AND user_id = ?", saved.owner
        )
    await db.update("saved_lists", saved.id, is_default=is_default)


async def delete_list(db: Session, saved: SavedList) -> None:
    await db.run("DELETE FROM saved_lists WHERE id = ?", (saved.id,))
    await core_store.delete_unused_lists(db)
