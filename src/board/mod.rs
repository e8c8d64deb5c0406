//! Cells on a lattice, the steps between them, and sets of cells.

pub mod bits;
mod cells;

pub use cells::Cells;
use std::ops::{Add, Mul, Neg, Sub};

/// The most cells that a board can have.
pub const MAX_CELLS: usize = 192;

/// A place on a board, numbered rank by rank: on 8x8, a1 is 0, h1 is 7 and h8 is 63.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Cell(u8);

impl Cell {
    /// The cell with this number, which must be below [`MAX_CELLS`].
    #[inline]
    pub const fn new(index: usize) -> Cell {
        debug_assert!(index < MAX_CELLS);
        Cell(index as u8)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A displacement in files and ranks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Step {
    pub dx: i8,
    pub dy: i8,
}

impl Step {
    pub const fn new(dx: i8, dy: i8) -> Step {
        Step { dx, dy }
    }

    /// The square of the length, on a square lattice.
    pub fn norm(self) -> i32 {
        i32::from(self.dx).pow(2) + i32::from(self.dy).pow(2)
    }

    /// Turned to the left by a right angle.
    pub fn turned(self) -> Step {
        Step::new(-self.dy, self.dx)
    }

    /// The angle between two steps, from 0 to 180 and rounded.
    pub fn degrees_to(self, other: Step) -> i16 {
        let dot = f64::from(self.dx) * f64::from(other.dx) + f64::from(self.dy) * f64::from(other.dy);
        (dot / f64::from(self.norm() * other.norm()).sqrt()).clamp(-1.0, 1.0).acos().to_degrees().round() as i16
    }

    /// The shortest step in the same direction, and how often it fits.
    pub fn reduced(self) -> (Step, i8) {
        let (mut a, mut b) = (self.dx.abs(), self.dy.abs());
        while b != 0 {
            (a, b) = (b, a % b);
        }
        let times = a.max(1);
        (Step::new(self.dx / times, self.dy / times), a)
    }
}

impl Add for Step {
    type Output = Step;
    fn add(self, other: Step) -> Step {
        Step::new(self.dx + other.dx, self.dy + other.dy)
    }
}

impl Sub for Step {
    type Output = Step;
    fn sub(self, other: Step) -> Step {
        self + -other
    }
}

impl Neg for Step {
    type Output = Step;
    fn neg(self) -> Step {
        Step::new(-self.dx, -self.dy)
    }
}

impl Mul<i8> for Step {
    type Output = Step;
    fn mul(self, times: i8) -> Step {
        Step::new(self.dx.saturating_mul(times), self.dy.saturating_mul(times))
    }
}

/// Which edges of a board touch the opposite edge.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Seams {
    pub files: bool,
    pub ranks: bool,
}

/// What the cells look like. Hexagons touch along the steps (1,0), (0,1) and (1,1).
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Lattice {
    Squares,
    /// Hexagons in upright files. Each file is numbered from its lowest cell, and none is called j.
    HexagonFiles,
    /// Hexagons in level ranks.
    HexagonRanks,
}

/// The shape of a board: a rectangle of lattice points, of which some may be missing.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Board {
    files: i8,
    ranks: i8,
    seams: Seams,
    lattice: Lattice,
    cells: Cells,
    places: [(i8, i8); MAX_CELLS],
}

impl Board {
    /// The 8x8 board.
    pub fn standard() -> Board {
        Board::new(8, 8, Seams::default()).expect("64 cells fit")
    }

    /// A full rectangle, or `None` if it is empty, wider than the alphabet or has too many cells.
    pub fn new(files: u8, ranks: u8, seams: Seams) -> Option<Board> {
        let (width, size) = (usize::from(files), usize::from(files) * usize::from(ranks));
        ((1..=MAX_CELLS).contains(&size) && files <= 26 && ranks <= 26).then(|| Board {
            files: files as i8,
            ranks: ranks as i8,
            seams,
            lattice: Lattice::Squares,
            cells: (0..size).map(Cell::new).collect(),
            places: std::array::from_fn(|index| ((index % width) as i8, (index / width) as i8)),
        })
    }

    /// The board made of hexagons, less a triangle with sides of `cut` cells at its upper left and lower right.
    pub fn hexagonal(self, lattice: Lattice, cut: i8) -> Board {
        let cells = self.region(|file, rank| (self.files - 1 - file + rank).min(file + self.ranks - 1 - rank) >= cut);
        Board { lattice, cells, ..self }
    }

    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    pub fn has_seams(&self) -> bool {
        self.seams != Seams::default()
    }

    /// The number in a cell's name.
    pub fn number(&self, cell: Cell) -> i8 {
        1 + self.rank(cell) - self.foot(self.file(cell))
    }

    /// The rank from which a file is numbered.
    fn foot(&self, file: i8) -> i8 {
        let lowest = || (0..self.ranks).find(|&rank| self.at(file, rank).is_some());
        (self.lattice == Lattice::HexagonFiles).then(lowest).flatten().unwrap_or(0)
    }

    /// The letter of a file.
    pub fn letter(&self, file: i8) -> char {
        char::from(b'a' + file as u8 + u8::from(self.lattice == Lattice::HexagonFiles && file >= 9))
    }

    /// Whether this is the plain 8x8 board.
    pub fn is_standard(&self) -> bool {
        (self.files, self.ranks, self.seams, self.lattice) == (8, 8, Seams::default(), Lattice::Squares)
    }

    pub fn files(&self) -> i8 {
        self.files
    }

    pub fn ranks(&self) -> i8 {
        self.ranks
    }

    #[inline]
    pub fn cells(&self) -> Cells {
        self.cells
    }

    /// The file of a cell, from 0.
    #[inline]
    pub fn file(&self, cell: Cell) -> i8 {
        self.places[cell.index()].0
    }

    /// The rank of a cell, from 0.
    #[inline]
    pub fn rank(&self, cell: Cell) -> i8 {
        self.places[cell.index()].1
    }

    /// The cell on this file and rank, both counted from 0.
    #[inline]
    pub fn at(&self, file: i8, rank: i8) -> Option<Cell> {
        if !(0..self.files).contains(&file) || !(0..self.ranks).contains(&rank) {
            return None;
        }
        let cell = Cell::new(rank as usize * self.files as usize + file as usize);
        self.cells.contains(cell).then_some(cell)
    }

    /// Where a step leads, across a seam if there is one.
    #[inline]
    pub fn step(&self, from: Cell, step: Step) -> Option<Cell> {
        let along = |start: i8, by: i8, size: i8, closed: bool| {
            let end = start.saturating_add(by);
            if closed { end.rem_euclid(size) } else { end }
        };
        self.at(
            along(self.file(from), step.dx, self.files, self.seams.files),
            along(self.rank(from), step.dy, self.ranks, self.seams.ranks),
        )
    }

    /// The step from one cell to another, not across a seam.
    #[inline]
    pub fn delta(&self, from: Cell, to: Cell) -> Step {
        Step::new(self.file(to) - self.file(from), self.rank(to) - self.rank(from))
    }

    /// The cells that pass a test of their file and rank.
    pub fn region(&self, test: impl Fn(i8, i8) -> bool) -> Cells {
        self.cells.into_iter().filter(|&cell| test(self.file(cell), self.rank(cell))).collect()
    }

    /// A value for each cell, by its index, and the default for every index that is no cell.
    pub fn tabulate<T: Default>(&self, value: impl Fn(Cell) -> T) -> Vec<T> {
        let entry = |cell: Cell| if self.cells.contains(cell) { value(cell) } else { T::default() };
        (0..MAX_CELLS).map(Cell::new).map(entry).collect()
    }

    /// Whether a cell lies on the first or last file or rank.
    pub fn is_edge(&self, cell: Cell) -> bool {
        [0, self.files - 1].contains(&self.file(cell)) || [0, self.ranks - 1].contains(&self.rank(cell))
    }

    /// The cell opposite through the centre.
    pub fn opposite(&self, cell: Cell) -> Option<Cell> {
        self.at(self.files - 1 - self.file(cell), self.ranks - 1 - self.rank(cell))
    }

    /// The middle cell, or the two or four around the middle.
    pub fn centre(&self) -> Cells {
        self.region(|file, rank| (2 * file + 1 - self.files).abs() <= 1 && (2 * rank + 1 - self.ranks).abs() <= 1)
    }

    /// The cells a king's step away, on squares.
    pub fn around(&self, cell: Cell) -> Cells {
        let steps = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
        steps.into_iter().filter_map(|(dx, dy)| self.step(cell, Step::new(dx, dy))).collect()
    }

    /// Whether a cell is light; a1 is dark.
    pub fn is_light(&self, cell: Cell) -> bool {
        (self.file(cell) + self.rank(cell)) % 2 == 1
    }

    /// A cell's name, such as `e4`.
    pub fn name(&self, cell: Cell) -> String {
        format!("{}{}", self.letter(self.file(cell)), self.number(cell))
    }

    /// The cell with this name, in either letter case.
    pub fn named(&self, name: &str) -> Option<Cell> {
        let (letter, digits) = name.split_at_checked(1)?;
        let file =
            (0..self.files).find(|&file| self.letter(file) as u8 == letter.as_bytes()[0].to_ascii_lowercase())?;
        let rank: i8 = digits.parse().ok().filter(|_| !digits.starts_with(['+', '-', '0']))?;
        self.at(file, (rank - 1).checked_add(self.foot(file))?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_survive_a_round_trip() {
        let board = Board::new(16, 12, Seams::default()).unwrap();
        for cell in board.cells() {
            assert_eq!(board.named(&board.name(cell).to_uppercase()), Some(cell));
        }
        assert_eq!(Board::standard().named("i1"), None);
        assert_eq!(Board::standard().named("a0"), None);
    }

    #[test]
    fn a_step_crosses_a_seam_but_not_an_edge() {
        let board = Board::new(8, 8, Seams { files: true, ranks: false }).unwrap();
        let h8 = board.named("h8").unwrap();
        assert_eq!(board.step(h8, Step::new(1, -1)), board.named("a7"));
        assert_eq!(board.step(h8, Step::new(0, 1)), None);
    }

    #[test]
    fn a_board_of_too_many_cells_is_refused() {
        assert_eq!(Board::new(14, 14, Seams::default()), None);
    }
}
