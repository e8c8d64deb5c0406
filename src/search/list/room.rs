//! Watches that the tree of play leaves the memory to print it.

#[derive(Clone, Copy, Debug)]
pub struct Gauge {
    /// Tells how many bytes are free, if that is known.
    pub free: fn() -> Option<u64>,
    /// The bytes that must stay free for each step of the tree, for what is made of it afterwards.
    pub reserve: u64,
}

/// The tree outgrew the memory, and was dropped.
#[derive(Debug)]
pub struct Overflow;

/// The gauge is read once in so many steps, so an ordinary problem never reads it.
const STRIDE: u64 = 1 << 16;

pub(super) struct Room {
    gauge: Option<Gauge>,
    steps: u64,
    is_full: bool,
}

impl Room {
    pub fn new(gauge: Option<Gauge>) -> Room {
        Room { gauge, steps: 0, is_full: false }
    }

    pub fn add_step(&mut self) {
        self.steps += 1;
        if self.steps.is_multiple_of(STRIDE) {
            let is_short = |Gauge { free, reserve }| free().is_some_and(|free| free < self.steps * reserve);
            self.is_full |= self.gauge.is_some_and(is_short);
        }
    }

    pub fn is_full(&self) -> bool {
        self.is_full
    }
}
