//! When it pays to ask a game whether the goal is still within reach.
//!
//! The answer can save a thousandfold, or cost as much and save nothing. So each length keeps an account by the clock. It
//! pays for each question, and earns what a search would have taken for each that ends one. That never changes an answer.

use std::time::{Duration, Instant};

/// Questions that save nothing may still take one part in so many of the time, at each length.
const TRIALS: i64 = 256;

/// One in so many hopeless positions is searched anyway, to learn what that takes, and fewer while the account is half full.
const SAMPLING: u32 = 64;
const RARE_SAMPLING: u32 = 1024;

/// The account is paid one part in so many of that, since other lines still lead to many of the positions beyond.
const DISCOUNT: i64 = 2;

/// It holds at most the time of so many searches, so that it soon notices a change.
const SAVINGS: i64 = 32;

/// Of the searches that usually take fewer nanoseconds, one in `STRIDE` is timed, as the clock would slow them down.
/// So is one in `STRIDE` of the questions that precede them, while the account is half full.
const BRIEF: i64 = 20_000;
const STRIDE: u32 = 16;

/// A question that takes more nanoseconds, and much more than it was given, is not charged in full: its thread was held up,
/// and such a debt would take long to pay off.
const HOLD_UP: i64 = 50_000;

/// The account of one length, in nanoseconds.
#[derive(Clone, Copy, Default)]
pub struct Wager {
    credit: i64,
    /// What a search has lately taken, and one from a hopeless position.
    usual: i64,
    wasted: i64,
    /// What a question has lately taken, and how many there have been.
    price: i64,
    asked: u32,
    /// How many positions have been hopeless, and whether the one being searched is.
    hopeless: u32,
    is_sampling: bool,
    /// The searches since the last that was timed.
    untimed: u32,
}

fn since(start: Instant) -> i64 {
    start.elapsed().as_nanos() as i64
}

fn blend(mean: &mut i64, time: i64) {
    *mean += (time - *mean) / if *mean == 0 { 1 } else { 16 };
}

impl Wager {
    /// Whether to leave a position unsearched. The question is put if it is affordable, and told how long it may take.
    #[inline]
    pub fn rules_out(&mut self, is_hopeless: impl FnOnce(Duration) -> bool) -> bool {
        // Tests are too short to earn a question.
        if self.credit <= 0 && !cfg!(test) {
            return false;
        }
        let is_rich = 2 * self.credit > SAVINGS * self.usual;
        let start = (!is_rich || self.usual >= BRIEF || self.asked.is_multiple_of(STRIDE)).then(Instant::now);
        let is_hopeless = is_hopeless(Duration::from_nanos(self.usual.unsigned_abs()));
        let cost = start.map_or(self.price, |start| since(start).min(HOLD_UP.max(4 * self.usual)));
        blend(&mut self.price, cost);
        self.asked = self.asked.wrapping_add(1);
        self.earn(i64::from(is_hopeless) * self.wasted / DISCOUNT - cost);
        self.is_sampling = is_hopeless && self.hopeless.is_multiple_of(if is_rich { RARE_SAMPLING } else { SAMPLING });
        self.hopeless = self.hopeless.wrapping_add(is_hopeless.into());
        is_hopeless && !self.is_sampling
    }

    /// The time, if the search that begins now is to be noted.
    #[inline]
    pub fn begin_search(&mut self) -> Option<Instant> {
        self.untimed += 1;
        (self.is_sampling || self.untimed >= STRIDE || !(1..BRIEF).contains(&self.usual)).then(Instant::now)
    }

    /// Notes a search that began then, and has just ended.
    #[inline]
    pub fn note_search(&mut self, start: Instant) {
        let time = since(start);
        blend(&mut self.usual, time);
        if std::mem::take(&mut self.is_sampling) {
            blend(&mut self.wasted, time);
        }
        let searches = std::mem::take(&mut self.untimed);
        self.earn(time * i64::from(searches) / TRIALS);
    }

    #[inline]
    fn earn(&mut self, time: i64) {
        self.credit = (self.credit + time).min(SAVINGS * self.usual);
    }
}
