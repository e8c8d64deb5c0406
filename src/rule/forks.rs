//! The choices that fork a move into several outcomes.

use super::Play;
use crate::board::{Cell, Cells};
use smallvec::SmallVec;

/// What [`Play::choose_passing`] finds.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Pick {
    Passes(Cell),
    NonePasses,
    /// Each cell that passes has had its outcome, so this one must be vetoed.
    NoMore,
}

/// For each choice within a move, the option taken and how many there are.
pub type Picks = SmallVec<[(u16, u16); 4]>;

/// The choices that pick one outcome of a move. It advances like an odometer.
#[derive(Default)]
pub struct Tape {
    digits: Picks,
    read: usize,
    /// The options of the latest choice among cells, and the place of its digit.
    cells: Option<(usize, Cells)>,
}

impl Tape {
    /// The tape that begins with the outcome of these picks.
    pub fn at(digits: Picks) -> Tape {
        Tape { digits, ..Tape::default() }
    }

    /// Those of the outcome just played.
    #[inline]
    pub fn picks(&self) -> Picks {
        if self.digits.is_empty() { Picks::new() } else { Picks::from_slice(&self.digits) }
    }

    /// Goes on to the next outcome, if there is one.
    #[inline]
    pub fn advance(&mut self) -> bool {
        self.read = 0;
        while let Some((taken, options)) = self.digits.pop() {
            if taken + 1 < options {
                self.digits.push((taken + 1, options));
                return true;
            }
        }
        false
    }

    /// Leaves no further outcome.
    pub(super) fn abandon(&mut self) {
        self.digits.clear();
    }
}

impl Play<'_, '_> {
    /// Picks one of `options`, which is at least 1. Each pick is an outcome of its own.
    /// Effects must depend on the position and on these picks alone.
    pub fn choose(&mut self, options: usize) -> usize {
        if self.tape.read == self.tape.digits.len() {
            self.tape.digits.push((0, options as u16));
        }
        self.tape.read += 1;
        // An undecidable question may leave fewer options in a replay. Its outcome is not used.
        usize::from(self.tape.digits[self.tape.read - 1].0).min(options - 1)
    }

    /// Picks one of some things, unless there are none.
    pub fn choose_among<T>(&mut self, options: impl IntoIterator<Item = T>) -> Option<T> {
        let mut options: SmallVec<[T; 16]> = options.into_iter().collect();
        (!options.is_empty()).then(|| options.swap_remove(self.choose(options.len())))
    }

    /// Picks one of some cells, unless there are none. They are sought once for all the outcomes, and without a pick.
    pub fn choose_cell(&mut self, seek: impl FnOnce(&mut Self) -> Cells) -> Option<Cell> {
        let place = self.tape.read;
        let cells = match self.tape.cells {
            Some((digit, cells)) if digit == place && place < self.tape.digits.len() => cells,
            _ => {
                let cells = seek(self);
                // Every outcome that rests on an undecidable question must come upon it.
                self.tape.cells = (!self.referee.is_in_doubt()).then_some((place, cells));
                cells
            }
        };
        cells.into_iter().nth(self.choose(cells.len().max(1)))
    }

    /// Picks one of the cells that pass a costly test, which is put to no more of them than the outcomes so far need.
    pub fn choose_passing(&mut self, cells: Cells, mut test: impl FnMut(&mut Self, Cell) -> bool) -> Pick {
        // The digit skips to the next cell that passes. Its last option is kept for "none does".
        let (place, count) = (self.tape.read, cells.len());
        let first = self.choose(count + 1);
        if first == count {
            return Pick::NonePasses;
        }
        let found = cells.into_iter().enumerate().skip(first).find(|&(_, cell)| test(self, cell));
        let (index, options, pick) = match found {
            Some((index, cell)) => (index, count, Pick::Passes(cell)),
            None if first == 0 => (count, count + 1, Pick::NonePasses),
            None => (count - 1, count, Pick::NoMore),
        };
        self.tape.digits[place] = (index as u16, options as u16);
        pick
    }

    /// Whether some way of making the choices in `attempt` lets it succeed. Nothing of it remains.
    pub fn any_fork(&mut self, mut attempt: impl FnMut(&mut Play) -> bool) -> bool {
        let Play { side, mv, guard, victim, mover_was, reborn, arrival, .. } = *self;
        let mut tape = Tape::default();
        loop {
            let tape_now = &mut tape;
            if self.referee.supposing(|referee| {
                attempt(&mut Play { referee, side, mv, guard, victim, mover_was, reborn, arrival, tape: tape_now })
            }) {
                return true;
            }
            if !tape.advance() {
                return false;
            }
        }
    }
}
