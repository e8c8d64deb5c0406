//! Watches that the tree of play leaves the memory to print it.

#[derive(Clone, Copy, Debug)]
pub struct Gauge {
    /// Tells how many bytes are free, if that is known.
    pub free: fn() -> Option<u64>,
    /// The bytes that must stay free for each step of the tree, for what is made of it afterwards.
    pub per_step: u64,
    /// Those for each move of each help or series line, however many lines share it.
    pub per_move: u64,
}

/// The tree outgrew the memory, and was dropped.
#[derive(Debug)]
pub enum Overflow {
    /// By its help or series lines.
    Lines,
    Variations,
}

/// So many lines of each phase are given where there is no room for all.
pub const FIRST_LINES: usize = 10_000;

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
        let Some(Gauge { free, per_step, per_move }) = self.gauge else { return };
        let needed = self.extent.moves.saturating_mul(per_move).saturating_add(self.steps * per_step);
        if needed - self.granted >= STRIDE {
            self.granted = needed;
            self.is_full |= free().is_some_and(|free| free < needed);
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
