//! A bound for proof games and `a=>b` under rules that change how men move or what a move does.
//!
//! It only counts: each cell that lacks its man needs a last arrival, and a move brings few men anywhere.

use crate::board::{Cell, Cells};
use crate::piece::{BySide, Piece, Side};
use crate::position::Position;
use crate::rule::{Promise, Rulebook};

/// How much one move can do.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    /// It moves a man of its side, and takes at most one.
    Plain,
    /// The same, but the man may come from a hand.
    Known,
    /// Whatever else happens, the mover alone arrives.
    Mover,
    /// A victim may be reborn as well.
    MoverAndVictim,
}

pub struct Tally<'a> {
    book: &'a Rulebook,
    target: &'a [(Cell, Piece)],
    reach: Reach,
}

impl<'a> Tally<'a> {
    /// `None` if the rules promise too little.
    pub fn new(book: &'a Rulebook, target: &'a [(Cell, Piece)]) -> Option<Tally<'a>> {
        let reach = if book.keeps(Promise::QuietMovesPlain) && book.keeps(Promise::CapturesPlain) {
            Reach::Plain
        } else if book.keeps(Promise::QuietMovesKnown) && book.keeps(Promise::CapturesKnown) {
            Reach::Known
        } else if book.keeps(Promise::OnlyMoverArrives) {
            Reach::Mover
        } else if book.keeps(Promise::OnlyVictimsReturn) {
            Reach::MoverAndVictim
        } else {
            return None;
        };
        Some(Tally { book, target, reach })
    }

    /// How many moves can each fill two of these cells. `None` if any move may.
    fn doubles(&self, lacking: Cells) -> Option<usize> {
        let castlings = self.book.castlings.iter();
        let useful = castlings.filter(|it| lacking.contains(it.king_to) && lacking.contains(it.partner_to));
        self.book.keeps(Promise::PairsListed).then(|| useful.count())
    }

    /// False only if the target cannot be reached when each side makes at most so many moves.
    pub fn is_within_reach(&self, position: &Position, moves: BySide<u16>) -> bool {
        let (mut lacking, mut lacking_by_side) = (Cells::NONE, BySide([0; 2]));
        for &(cell, wanted) in self.target {
            if position.at(cell).is_none_or(|man| (man.kind, man.owner) != (wanted.kind, wanted.owner)) {
                lacking.insert(cell);
                wanted.owner.side().into_iter().for_each(|side| lacking_by_side[side] += 1);
            }
        }
        let all_moves = usize::from(moves[Side::White] + moves[Side::Black]);
        let doubles = self.doubles(lacking).unwrap_or(all_moves);
        let arrivals = if self.reach == Reach::MoverAndVictim { 2 * all_moves } else { all_moves };
        if lacking.len() > arrivals + doubles {
            return false;
        }
        let (men, wanted) = (position.filled().len(), self.target.len());
        !matches!(self.reach, Reach::Plain | Reach::Known)
            || ((men >= wanted || self.reach == Reach::Known)
                && men <= wanted + all_moves
                && Side::BOTH.into_iter().all(|side| lacking_by_side[side] <= usize::from(moves[side]) + doubles))
    }
}
