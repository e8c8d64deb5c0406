//! Whether a side can still be stalemated in the moves that are left.
//!
//! Each move of its men is a *liberty*. In a stalemate the man is gone, his path is spoilt, or the move exposes the king;
//! and each flight is barred. These are the [`needs`]. The search splits the real final positions into cases by the
//! [`errands`] that meet them, and drops a case only when distances on an empty board exceed the moves left.
//!
//! It assumes that a move shifts one man, removes at most the one on its target, and is legal unless an enemy's own walk
//! then attacks the king.

mod errands;
mod needs;
mod outreach;

pub use outreach::Outreach;

use super::{Fairy, NOWHERE};
use crate::game::Horizon;
use errands::Search;
use std::time::Duration;

/// With more single moves left, nearly every need can be met.
const MAX_PLIES: u16 = 12;

/// What it takes to try one case.
const NANOS_PER_CASE: u128 = 100;

impl Fairy<'_> {
    /// Whether the laws are as plain as this search assumes, and no castling or capture en passant is at hand.
    #[inline]
    pub(super) fn has_plain_liberties(&self) -> bool {
        let code = self.code;
        code.captures_are_plain()
            && code.has_plain_steps()
            && code.sentinels.is_none()
            && !(code.neutrals || code.checks_may_sleep || code.is_martian() || code.promotions.is_empty())
            && self.passage == NOWHERE
            && self.rights() == 0
    }

    /// False only if no play within the horizon stalemates this side. It gives up after about that time.
    pub(super) fn may_be_stalemated(&self, loser: usize, horizon: Horizon, time: Duration) -> bool {
        let cases = u32::try_from(time.as_nanos() / NANOS_PER_CASE).unwrap_or(u32::MAX);
        horizon.left.0.iter().sum::<u16>() > MAX_PLIES || Search::new(self, loser, horizon, cases).succeeds()
    }
}
