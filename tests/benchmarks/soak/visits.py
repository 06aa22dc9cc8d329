"""The things that a player comes to do. A new command needs a visit, or the soak fails."""

from datetime import timedelta

from bot.core.game import VARIANTS, WITH_BOARDS
from bot.rounds.modes import MODES
from bot.shares.recaps import APP_ID
from bot.shares.registry import SITES
from bot.solver import LISTS
from bot.solver.rules import BOARDS
from tests.benchmarks.soak import inputs
from tests.benchmarks.soak.record import FICKLE, round_of
from tests.loopback.api import text_of
from tests.loopback.payloads import BOT_ID, EPHEMERAL, Seat


async def play(player):
    random = player.random
    modes = [{"game": "absurdle"} if it.adversary else {"mode": it.name} for it in MODES.values()]
    options = random.choice(modes) | random.choice(
        [
            *[{}] * 8,
            *[{"game": WITH_BOARDS[boards].key} for boards in BOARDS[1:]],
            {"turns": True},
            {"hard": True},
            {"game": random.choice(list(VARIANTS))},
            {"list": f"list {random.randrange(5)}"},
        ]
    )
    exchange = await player.command("play", **options)
    if exchange.form:
        exchange = await player.do(player.discord.submit(exchange, lambda _: inputs.word(random)))
    await _play_on(player, exchange.message)


async def join_in(player):
    await _play_on(player, player.latest(player.random.choice(["round-guess", "contest-join"])))


async def _play_on(player, message):
    if joined := await player.press_named(message, "contest-join"):
        if player.random.random() < 0.2:
            await player.wander(message, 2)
        message = joined.message
    round_id = round_of(message, "round-guess")
    if round_id is None:
        return
    found = player.record.sql("SELECT secrets FROM rounds WHERE id = ?", round_id)
    secrets = found[0][0].split() if found and player.random.random() < 0.6 else []
    for secret in [None] * player.random.randint(1, 4) + secrets:
        answer = await _guess(player, message, secret)
        shown = (answer, player.latest("round-guess", "round-review"))
        boards = (m for m in shown if round_of(m, "round-guess", "round-review") == round_id)
        message = next(boards, message)
    await player.wander(message, player.random.choice([0, 0, 2, 3]))


async def _guess(player, board, secret):
    """In one of the four ways. Returns the answer, if it came to an interaction."""
    record, is_shared = player.record, not board["flags"] & EPHEMERAL
    word = secret or record.new_word()
    way = player.random.choice(["command", "form", *["reply", "mention"] * is_shared])
    if way in ("reply", "mention"):
        record.by_chat[word] = way
        text, replied = (word, board) if way == "reply" else (f"<@{BOT_ID}> {word}", None)
        await player.say(text, reply_to=replied)
        await player.pause()
        question = player.latest("round-play-reply")
        if question and f"**{word}**" in text_of(question):
            await player.press_named(question, "round-play-reply")
        return None
    if way == "command":
        exchange = await player.command("guess", word=word)
        exchange = await player.press_named(exchange.message, "round-play-word") or exchange
    else:
        exchange = await player.press_named(board, "round-guess", word)
    if exchange and not secret:
        record.wrong_guesses[word] = exchange
    return exchange and exchange.message


async def ask_for_advice(player):
    random, name = player.random, player.random.choice(["assist", "assist", "hint", "review"])
    boards, won = random.choice([1, 1, 1, *BOARDS]), name == "review"
    options = random.choice(
        [
            *[{"grid": inputs.grid(random, won=won)}] * 5,
            *[{"grid": inputs.grid(random, boards, won=won), "game": WITH_BOARDS[boards].key}] * 3,
            {"grid": inputs.grid(random, won=won), "list": random.choice(list(LISTS))},
            {"grid": inputs.grid(random, won=won), "hard": True},
            {"file": inputs.word_list(random).encode()},
            {"list": f"list {random.randrange(5)}"},
            {"game": random.choice(list(VARIANTS))},
            {},
        ]
    )
    exchange = await player.command(name, **options)
    await player.wander(exchange.message, random.randint(0, 6))


async def send_a_screenshot(player):
    random, discord = player.random, player.discord
    boards = random.choice([0, 1, 1, 1, 2, 4])
    picture = random.choice(inputs.pictures()[boards])
    if boards and random.random() < 0.3:
        message = await player.say("", attachments=[discord.attachment(picture)])
        action = discord.message_command(player.seat, "Assist from screenshot", message)
        exchange = await player.do(action)
    else:
        exchange = await player.command(random.choice(["assist", "hint"]), screenshot=picture)
    player.record.screenshots.append((boards, exchange))
    await player.wander(exchange.message, random.randint(0, 3))


async def share_a_score(player):
    random, seat, discord = player.random, player.seat, player.discord
    source = random.choice(["nyt", *SITES])
    day = (discord.now() - timedelta(days=random.choice([0, 1, 1]))).date()
    text, puzzle, score = inputs.shared_result(random, source, day)
    way = random.choice(["submit", *["chat", "menu"] * bool(seat.guild)])
    if way == "submit":
        confirmation = await player.command("submit", result=text)
    else:
        confirmation = await player.say(text)
    if way == "menu":
        action = discord.message_command(seat, "Record Wordle score", confirmation)
        confirmation = await player.do(action)
    player.record.shares.append((seat, source, puzzle, score, confirmation))


async def meet_the_coach(player):
    """Review some days' shares. Only in the fickle server, as two visits may differ on a score."""
    random = player.random
    player.seat = Seat(FICKLE * 1000 + random.randrange(3), FICKLE, FICKLE * 100)
    today = SITES["nyt"].puzzle_of(player.discord.now().date())
    words = inputs.won_game(random)
    result = inputs.wordle_share(today - random.randrange(3), words)
    receipt = await player.command("submit", result=result)
    if review := await player.press_named(receipt.message, "review-result", " ".join(words)):
        await player.press_named(review.message, "review-share")
    for _ in range(random.choice([0, 0, 5])):  # The coach needs five games.
        words = inputs.won_game(random)
        await player.command("review", guesses=" ".join(words), secret=words[-1])
    card = await player.command("stats", user=player.seat, source="nyt")
    await player.press_named(card.message, "stats-coach")


async def post_a_recap(player):
    """As the Wordle app, in the fickle server. Its record can overrule a member's share."""
    random, channel = player.random, FICKLE * 100 + player.random.randrange(6)
    lines = [f"{n}/6: <@{player.member_of(FICKLE)}> @Name {random.randrange(30)}" for n in (3, 5)]
    player.seat = Seat(APP_ID, FICKLE, channel)
    recap = await player.say("\n".join(["Here are yesterday's results:", *lines]))
    player.seat = Seat(player.member_of(FICKLE), FICKLE, channel)
    action = player.discord.message_command(player.seat, "Record Wordle score", recap)
    await player.wander((await player.do(action)).message, 2)


async def import_a_spreadsheet(player):
    player.seat = player.seat._replace(manager=True)
    message = (await player.command("settings")).message
    for action in ("server", "sheet-form", "sheet-import"):
        exchange = await player.press_named(message, action)
        message = exchange and exchange.message
    player.record.done["spreadsheets"] += bool(message and "recorded" in text_of(message))


async def look_around(player):
    random = player.random
    name, options = random.choice(
        [
            ("stats", {}),
            ("stats", {"user": Seat(player.member_of(player.seat.guild))}),
            ("settings", {}),
            ("settings", {"hard": False}),
            ("help", {}),
        ]
    )
    await player.wander((await player.command(name, **options)).message, random.randint(1, 6))


async def set_up_the_server(player):
    player.seat = player.seat._replace(manager=True)
    panel = await player.press_named((await player.command("settings")).message, "server")
    action = player.random.choice(["server-track", "schedule-form", "set-up"])
    if panel and await player.press_named(panel.message, action):
        await player.wander(panel.message, player.random.randint(0, 4))


async def set_a_reminder(player):
    await player.press_named((await player.command("settings")).message, "schedule-form")


async def delete_my_data(player):
    asked = await player.press_named((await player.command("settings")).message, "settings-delete")
    if asked:
        await player.wander(asked.message, 2)


async def keep_lists(player):
    await player.wander((await player.command("lists")).message, player.random.randint(2, 5))


async def autocomplete(player):
    name, option = player.random.choice([("assist", "list"), ("settings", "timezone")])
    await player.do(player.discord.command(player.seat, name, {option: "l"}, typing=option))


VISITS = {  # With how often each is made.
    play: 25,
    join_in: 12,
    ask_for_advice: 14,
    send_a_screenshot: 6,
    share_a_score: 20,
    meet_the_coach: 5,
    post_a_recap: 2,
    import_a_spreadsheet: 1,
    look_around: 8,
    set_up_the_server: 4,
    set_a_reminder: 2,
    delete_my_data: 3,
    keep_lists: 4,
    autocomplete: 4,
}
