"""The games that are tracked, in the order in which menus and posts list them."""

from bot.shares.connections import CONNECTIONS
from bot.shares.globle import GLOBLE
from bot.shares.mini import MINI
from bot.shares.nerdle import NERDLE
from bot.shares.several_boards import DORDLE, OCTORDLE, QUORDLE
from bot.shares.strands import STRANDS
from bot.shares.wordle import WORDLE
from bot.shares.worldle import WORLDLE

SITES = {
    site.name: site
    for site in (
        WORDLE,
        CONNECTIONS,
        STRANDS,
        MINI,
        DORDLE,
        QUORDLE,
        OCTORDLE,
        WORLDLE,
        GLOBLE,
        NERDLE,
    )
}
