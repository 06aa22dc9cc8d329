"""Join boxes of one size, evenly spaced, into grids. A board is one; so is part of a keyboard."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import median

import numpy as np

from bot.screenshots.glyphs import FloatArray, Pixels

Cell = tuple[int, int]  # Column and row.

FEWEST_COLUMNS = 3
_WIDEST_GAP = 1.0  # Between two tiles of a row, in tiles.
_MOST_STEPS = 2000  # In one picture, so that a mosaic is given up on quickly.
_FURTHEST = 24  # In tiles from the first that is found.
_NEIGHBOURS = [(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1) if across or down]
_JUMPS = [(-2, 0), (2, 0), (0, -2), (0, 2)]  # Over a tile that something covers.


@dataclass(frozen=True)
class Grid:
    origin: FloatArray  # The centre of cell (0, 0). Like the next two, it is an x and a y.
    spacing: FloatArray
    size: FloatArray  # Of a tile.
    columns: range
    rows: range
    boxes: dict[Cell, FloatArray]  # A cell that is covered or cut has none.

    def centre(self, cell: tuple[float, float]) -> FloatArray:
        centre: FloatArray = self.origin + self.spacing * np.array(cell)
        return centre

    def holds(self, point: FloatArray) -> bool:
        column, row = np.rint((point - self.origin) / self.spacing)
        return int(column) in self.columns and int(row) in self.rows

    def takes_in(self, other: "Grid") -> bool:
        """Whether the other is only some of this one's tiles, or the strokes of their letters."""
        cells = [(column, row) for column in other.columns for row in other.rows]
        inside = sum(self.holds(other.centre(cell)) for cell in cells)
        return inside >= len(cells) / 2 and bool(other.size[0] < 1.3 * self.size[0])

    @property
    def corner(self) -> FloatArray:
        """The centre of the first tile."""
        return self.centre((self.columns[0], self.rows[0]))


def crop(picture: Pixels, centre: FloatArray, size: FloatArray) -> Pixels:
    """As much of the rectangle as lies within the picture."""
    (x, y), (width, height) = centre.tolist(), size.tolist()
    left, right = max(0, round(x - width / 2)), max(0, round(x + width / 2))
    top, bottom = max(0, round(y - height / 2)), max(0, round(y + height / 2))
    return picture[top:bottom, left:right]


def find_grids(picture: Pixels, boxes: FloatArray) -> list[Grid]:
    """Those with the most boxes come first."""
    grids: list[Grid] = []
    free = np.ones(len(boxes), bool)
    sizes = boxes[:, 2:]
    allowance = _MOST_STEPS
    for seed, box in enumerate(boxes):
        if not free[seed] or allowance < 0:
            continue
        allowance -= 1
        # An outlined tile's inside is smaller than a filled tile, by its border.
        alike = np.flatnonzero(free & (abs(sizes - box[2:]) <= 0.25 * box[2:] + 2).all(axis=1))
        across = _spacing(box, boxes[alike], 0, _WIDEST_GAP * box[2])
        if across is None:
            continue
        gap = across - box[2]
        # The step to a taller row is not the usual one.
        wider, taller = (sizes[alike] - box[2:]).T
        same_shape = alike[abs(taller - wider) <= 0.05 * box[3] + 2]
        down = _spacing(box, boxes[same_shape], 1, max(0.6 * box[3], 2 * gap))
        spacing = np.array([across, down or box[3] + gap])
        cells = _spread(picture, box, boxes[alike], spacing, one_row=down is None)
        allowance -= len(cells)
        for part in _split({cell: boxes[alike[place]] for cell, place in cells.items()}, across):
            if grid := _grid(part, spacing):
                free[alike[[cells[cell] for cell in part]]] = False
                grids.append(grid)
    return sorted(grids, key=lambda grid: -len(grid.boxes))


def _spacing(box: FloatArray, alike: FloatArray, axis: int, widest_gap: float) -> float | None:
    """The usual distance between neighbours in the box's row (axis 0) or column (axis 1)."""
    other, side = 1 - axis, box[2 + axis]
    in_line = alike[abs(alike[:, other] - box[other]) <= 0.05 * box[2 + other] + 1]
    steps = np.diff(np.sort(in_line[:, axis]))
    steps = steps[(steps > 0.9 * side) & (steps < side + widest_gap + 2)]
    if not steps.size:
        return None
    usual = np.sort(steps)[(len(steps) - 1) // 2]
    return float(steps[abs(steps - usual) <= 1.5].mean())


def _split(boxes: dict[Cell, FloatArray], across: float) -> list[dict[Cell, FloatArray]]:
    """Part boards that stand side by side, where the walk went round by the keyboard."""
    steps = defaultdict(list)
    for (column, row), box in boxes.items():
        if (column - 1, row) in boxes:
            steps[column].append(box[0] - boxes[column - 1, row][0])
    starts = [column for column, its in steps.items() if median(its) > 1.045 * across + 1]
    parts: defaultdict[int, dict[Cell, FloatArray]] = defaultdict(dict)
    for cell, box in boxes.items():
        parts[sum(cell[0] >= start for start in starts)][cell] = box
    return list(parts.values())


def _spread(
    picture: Pixels, seed: FloatArray, alike: FloatArray, spacing: FloatArray, *, one_row: bool
) -> dict[Cell, int]:
    """Walk from the seed to neighbour after neighbour. Gives each cell's place in `alike`."""
    x, y = alike[:, 0].copy(), alike[:, 1].copy()
    slack = np.maximum(1.6, 0.045 * spacing)
    steps = [step for step in _NEIGHBOURS + _JUMPS if not (one_row and step[1])]
    cells = {(0, 0): int(np.argmin(abs(alike - seed).sum(axis=1)))}
    waiting = [(0, 0)]
    for column, row in waiting:  # The list grows as it is walked.
        here = alike[cells[column, row], :2]
        for step in steps:
            cell = (column + step[0], row + step[1])
            if cell in cells or max(map(abs, cell)) > _FURTHEST:
                continue
            there = here + spacing * np.array(step)
            near = np.flatnonzero((abs(x - there[0]) <= slack[0]) & (abs(y - there[1]) <= slack[1]))
            if not near.size:
                continue
            if step in _JUMPS and _is_bare(crop(picture, (here + there) / 2, spacing * 0.9)):
                continue  # Nothing is covered: this is the space between two boards.
            cells[cell] = int(near[0])
            waiting.append(cell)
    return cells


def _is_bare(pixels: Pixels) -> bool:
    return not pixels.size or int(np.ptp(pixels[..., 1])) < 16


def _grid(boxes: dict[Cell, FloatArray], spacing: FloatArray) -> Grid | None:
    # A column with few boxes is something that happens to line up with the board.
    counts = Counter(column for column, _ in boxes)
    full = [column for column, count in counts.items() if count > 0.3 * max(counts.values())]
    if len(full) < FEWEST_COLUMNS:
        return None
    columns = range(min(full), max(full) + 1)
    # So is a box alone in its row with none in the rows beside it, such as a key.
    counts = Counter(row for column, row in boxes if column in columns)
    full = [row for row in counts if counts[row - 1] + counts[row] + counts[row + 1] > 1]
    if not full:
        return None
    rows = range(min(full), max(full) + 1)
    boxes = {(x, y): box for (x, y), box in boxes.items() if x in columns and y in rows}
    cells, found = np.array(list(boxes), np.float32), np.array(list(boxes.values()))
    spacing = spacing.copy()
    for axis in (0, 1):
        if np.ptp(cells[:, axis]):
            spacing[axis] = np.polyfit(cells[:, axis], found[:, axis], 1)[0]
    origin = np.median(found[:, :2] - cells * spacing, axis=0)
    return Grid(origin, spacing, np.median(found[:, 2:], axis=0), columns, rows, boxes)
