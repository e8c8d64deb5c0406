//! Watches that the tree of play leaves the memory and the time to print it.

use std::time::Duration;

use crate::solution::Sequel;

#[derive(Clone, Copy, Debug)]
pub struct Gauge {
    /// Tells how many bytes are free, if that is known.
    pub free: fn() -> Option<u64>,
    /// The bytes that must stay free for each step of the tree, for what is made of it afterwards.
    pub per_step: u64,
    /// Those for each move of each help or series line, however many lines share it.
    pub per_move: u64,
    /// The problem's limit of time.
    pub time: Option<Duration>,
}

/// Keys and variations outgrew the memory, and were dropped.
#[derive(Debug)]
pub struct Overflow;

/// So many lines of each phase are given where there is no room for all.
pub(super) const FIRST_LINES: usize = 10_000;

/// Shared lines are found far faster than they are written. Most formats write so many moves in a second.
const MOVES_PER_SECOND: f64 = 4e6;

/// The gauge is read each time that so many more bytes are needed, so an ordinary problem never reads it.
const STRIDE: u64 = 1 << 25;

/// A number of lines, and the sum of their lengths.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    lines: u64,
    moves: u64,
}

impl Extent {
    /// A line that ends where it begins.
    pub const END: Extent = Extent { lines: 1, moves: 0 };

    /// The lines that have come since an earlier count, less their first `depth` moves.
    pub fn since(self, before: Extent, depth: usize) -> Extent {
        let lines = self.lines - before.lines;
        Extent { lines, moves: (self.moves - before.moves).saturating_sub(lines.saturating_mul(depth as u64)) }
    }
}

#[derive(Default)]
pub(super) struct Room {
    gauge: Option<Gauge>,
    steps: u64,
    extent: Extent,
    /// The bytes that were needed when the gauge was last read.
    granted: u64,
    is_full: bool,
}

impl Room {
    pub fn new(gauge: Option<Gauge>) -> Room {
        Room { gauge, ..Room::default() }
    }

    pub fn add_step(&mut self) {
        self.steps += 1;
        self.watch();
    }

    /// Counts lines that go on from a position `depth` moves after the diagram.
    pub fn add_lines(&mut self, Extent { lines, moves }: Extent, depth: usize) {
        let moves = moves.saturating_add(lines.saturating_mul(depth as u64));
        self.extent.lines = self.extent.lines.saturating_add(lines);
        self.extent.moves = self.extent.moves.saturating_add(moves);
        self.watch();
    }

    fn watch(&mut self) {
        let Some(Gauge { free, per_step, per_move, time }) = self.gauge else { return };
        let needed = self.extent.moves.saturating_mul(per_move).saturating_add(self.steps * per_step);
        if needed - self.granted >= STRIDE {
            self.granted = needed;
            self.is_full |= free().is_some_and(|free| free < needed)
                || time.is_some_and(|time| time.as_secs_f64() * MOVES_PER_SECOND < self.extent.moves as f64);
        }
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }

    pub fn has_at_most(&self, lines: usize) -> bool {
        self.extent.lines <= lines as u64
    }

    pub fn is_full(&self) -> bool {
        self.is_full
    }
}

/// Keeps as many of the first lines as there is room for.
pub(super) fn keep_lines(play: &mut Sequel, room: &mut usize) {
    let mut kept = 0;
    while kept < play.replies.len() && *room > 0 {
        let later = &mut play.replies.make_mut()[kept].sequel;
        if later.replies.is_empty() {
            *room -= 1;
        }
        keep_lines(later, room);
        kept += 1;
    }
    play.replies.truncate(kept);
}
