//! Sides that must play their longest moves, or their shortest.

use super::{CASTLES, Fairy, Move};
use crate::rule::Cradle;

impl Fairy<'_> {
    /// Legality is dear, so it is tested from the best length on, and only until some move has passed.
    pub(super) fn measured_moves(&self, out: &mut Vec<Move>) {
        let (base, sign) = (out.len(), self.code.measure[self.turn as usize]);
        let score = |mv: Move| sign * squared_length(mv);
        let mut best = i32::MIN;
        self.generate(&self.parries(), |mv| {
            best = best.max(score(mv));
            out.push(mv);
            false
        });
        if self.code.cradle == Cradle::Chosen {
            self.add_rebirths(base, false, out);
        }
        let mut end = base;
        while end == base && best > i32::MIN {
            let mut next_best = i32::MIN;
            for index in base..out.len() {
                let mv = out[index];
                if score(mv) < best {
                    next_best = next_best.max(score(mv));
                } else if score(mv) == best && self.is_legal(mv) {
                    out[end] = Move { is_legal: true, ..mv };
                    end += 1;
                }
            }
            best = next_best;
        }
        out.truncate(end);
    }
}

/// A castling is as long as its two moves together.
#[inline(always)]
fn squared_length(mv: Move) -> i32 {
    let (files, ranks) = (i32::from(mv.from % 8) - i32::from(mv.to % 8), i32::from(mv.from / 8) - i32::from(mv.to / 8));
    match mv.victim {
        CASTLES if files > 0 => 25,
        CASTLES => 16,
        _ => files * files + ranks * ranks,
    }
}
