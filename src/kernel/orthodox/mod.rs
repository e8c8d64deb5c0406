//! Orthodox chess with both kings on the board.

mod aims;
mod cage;
mod judge;
mod mate;
mod moves;
mod replies;
mod restrictions;
mod searchable;
mod two;

use super::castling::{self, CASTLINGS};
use super::deed::Deed;
use super::{BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, goals, keys};
use crate::board::Cell;
use crate::board::bits::{self, bit, each, lowest};
use crate::game::{Geometry, SKETCHED_KINDS};
use crate::piece::{Attrs, BySide, Kind, Side};
use crate::position::Position;
use crate::rule::Rulebook;
use crate::stipulation::Goal;

/// A legal move. Castling is the king's move, and en passant the pawn's.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(align(4))]
pub struct Move {
    from: u8,
    to: u8,
    kind: u8,
    /// The kind on arrival.
    becomes: u8,
}

impl Move {
    #[inline(always)]
    fn new(kind: usize, from: usize, to: usize) -> Move {
        Move { from: from as u8, to: to as u8, kind: kind as u8, becomes: kind as u8 }
    }

    #[inline(always)]
    fn parts(self) -> (usize, usize, usize) {
        (usize::from(self.kind % 8), usize::from(self.from % 64), usize::from(self.to % 64))
    }
}

/// A position. A move is played on a copy, so nothing is ever taken back.
#[derive(Clone, Copy, Debug)]
pub struct Orthodox {
    /// The key of the men alone.
    key: u128,
    sides: [u64; 2],
    kinds: [u64; 6],
    /// The cell that a pawn has just passed, if an enemy pawn attacks it.
    passed: u64,
    turn: Side,
    rights: u8,
    /// For each castling, four bits: the rights that it takes from the other side.
    exclusions: u16,
    deed: Deed,
}

impl Orthodox {
    /// The same position, if it has orthodox men only, two kings, no pawn on an edge rank and no check
    /// against the side that has just moved. `exclusive` lists pairs of corners of which only one may castle.
    pub fn new(position: &Position, exclusive: &[(Cell, Cell)]) -> Option<Orthodox> {
        let mut board = Orthodox {
            key: 0,
            sides: [0; 2],
            kinds: [0; 6],
            passed: 0,
            turn: position.turn(),
            rights: castling::rights(position.castling().words()[0]),
            exclusions: 0,
            deed: Deed::NONE,
        };
        for (cell, man) in position.men() {
            let attrs = if man.kind == Kind::KING { Attrs::ROYAL } else { Attrs::NONE };
            if !man.kind.is_orthodox() || man.attrs != attrs {
                return None;
            }
            board.toggle(man.owner.side()? as usize, man.kind.index(), cell.index());
        }
        for (index, castling) in CASTLINGS.iter().enumerate() {
            if board.men(index / 2, KING) != bit(castling.king) || board.men(index / 2, ROOK) & bit(castling.rook) == 0
            {
                board.rights &= !(1 << index);
            }
        }
        for &(one, other) in exclusive {
            let index = |corner: Cell| CASTLINGS.iter().position(|castling| castling.rook == corner.index());
            let (one, other) = (index(one)?, index(other)?);
            board.exclusions |= 1 << (4 * one + other) | 1 << (4 * other + one);
        }
        let (us, them) = board.players();
        // In a series the double step may be the mover's own, which is then of no account.
        if let Some(passage) = position.passage().filter(|passage| passage.by != board.turn) {
            let (over, pawn) = (passage.crossed().words()[0], bit(passage.pawn.index()));
            if bits::ahead(them, over) != pawn || pawn & board.men(them, PAWN) == 0 || over & board.filled() != 0 {
                return None;
            }
            board.passed = over & bits::pawns(us, board.men(us, PAWN));
        }
        let ordinary = [us, them].iter().all(|&side| board.men(side, KING).count_ones() == 1)
            && board.kinds[PAWN] & (bits::RANK_1 | bits::RANK_8) == 0
            && board.passed & !bits::rank(us, 6) == 0;
        (ordinary && !board.is_checked(them)).then_some(board)
    }

    /// Whether the rules are those of orthodox chess.
    pub fn covers(book: &Rulebook) -> bool {
        let promotions = [Kind::QUEEN, Kind::KNIGHT, Kind::ROOK, Kind::BISHOP];
        book.has_usual_frame()
            && book.start.holes().is_empty()
            && book.laws() == Some(&[])
            && book.promotions == promotions
    }

    pub fn geometry() -> Box<Geometry> {
        let mut geometry = Box::new(Geometry {
            holes: 0,
            quiet: [[[0; 64]; SKETCHED_KINDS]; 2],
            attacks: [[[0; 64]; SKETCHED_KINDS]; 2],
            promotions: moves::PROMOTIONS.iter().map(|kind| 1 << kind).sum(),
            promotion_cells: [bits::RANK_8, bits::RANK_1],
            detours: Vec::new(),
            kings_capture: BySide([true; 2]),
            orthodox: true,
        });
        for (side, from) in (0..2).flat_map(|side| (0..64).map(move |from| (side, from))) {
            for kind in [KING, QUEEN, KNIGHT, ROOK, BISHOP] {
                geometry.quiet[side][kind][from] = attacks_of(kind, from, 0);
                geometry.attacks[side][kind][from] = attacks_of(kind, from, 0);
            }
            if bit(from) & (bits::RANK_1 | bits::RANK_8) == 0 {
                let step = bits::ahead(side, bit(from));
                geometry.quiet[side][PAWN][from] = step | bits::ahead(side, step & bits::rank(side, 3));
                geometry.attacks[side][PAWN][from] = bits::pawn(side, from);
            }
        }
        geometry
    }

    /// Whether the kernel can tell that a goal is reached.
    pub fn knows(goal: Goal) -> bool {
        goals::knows(goal)
    }

    /// The side to move and the other, as indices.
    #[inline(always)]
    fn players(&self) -> (usize, usize) {
        (self.turn as usize, !self.turn as usize)
    }

    #[inline(always)]
    fn filled(&self) -> u64 {
        self.sides[0] | self.sides[1]
    }

    #[inline(always)]
    fn men(&self, side: usize, kind: usize) -> u64 {
        self.sides[side % 2] & self.kinds[kind]
    }

    #[inline(always)]
    fn king(&self, side: usize) -> usize {
        lowest(self.men(side, KING))
    }

    /// A side's rooks and queens.
    #[inline(always)]
    fn straight_riders(&self, side: usize) -> u64 {
        self.men(side, ROOK) | self.men(side, QUEEN)
    }

    /// A side's bishops and queens.
    #[inline(always)]
    fn diagonal_riders(&self, side: usize) -> u64 {
        self.men(side, BISHOP) | self.men(side, QUEEN)
    }

    /// A side's riders that would attack a cell on an empty board.
    #[inline(always)]
    fn aiming_at(&self, cell: usize, side: usize) -> u64 {
        bits::straights(cell) & self.straight_riders(side) | bits::diagonals(cell) & self.diagonal_riders(side)
    }

    /// The kind of the man on a filled cell.
    #[inline(always)]
    fn kind_on(&self, cell: usize) -> usize {
        let (kinds, holds) = (&self.kinds, |set: u64| (set >> cell & 1) as usize);
        holds(kinds[PAWN] | kinds[KNIGHT] | kinds[BISHOP])
            + 2 * holds(kinds[QUEEN] | kinds[KNIGHT])
            + 4 * holds(kinds[ROOK] | kinds[BISHOP])
    }

    /// A side's leapers that attack a cell.
    #[inline(always)]
    fn leaping_at(&self, cell: usize, side: usize) -> u64 {
        let kinds = &self.kinds;
        (bits::pawn(side ^ 1, cell) & kinds[PAWN] | bits::knight(cell) & kinds[KNIGHT] | bits::king(cell) & kinds[KING])
            & self.sides[side % 2]
    }

    /// Whether a side attacks a cell, if the cells in `filled` block its riders.
    #[inline(always)]
    fn attacks(&self, side: usize, cell: usize, filled: u64) -> bool {
        self.leaping_at(cell, side) != 0
            || each(self.aiming_at(cell, side)).any(|rider| bits::between(cell, rider) & filled == 0)
    }

    #[inline(always)]
    fn is_checked(&self, side: usize) -> bool {
        self.attacks(side ^ 1, self.king(side), self.filled())
    }

    /// Which cells of `zone` a side attacks, if the cells in `filled` block its riders.
    #[inline(always)]
    fn guarded(&self, side: usize, zone: u64, filled: u64) -> u64 {
        let mut guarded = self.leaps(side);
        for rider in each(self.straight_riders(side)) {
            guarded |= bits::rook(rider, filled);
        }
        for rider in each(self.diagonal_riders(side)) {
            guarded |= bits::bishop(rider, filled);
        }
        guarded & zone
    }

    /// All that a side's king, knights and pawns attack.
    #[inline(always)]
    fn leaps(&self, side: usize) -> u64 {
        let steps = bits::pawns(side, self.men(side, PAWN)) | bits::king(self.king(side));
        each(self.men(side, KNIGHT)).fold(steps, |leaps, knight| leaps | bits::knight(knight))
    }

    /// The cells to which a side's king can step.
    #[inline(always)]
    fn flights(&self, side: usize) -> u64 {
        let king = self.king(side);
        let ring = bits::king(king) & !self.sides[side % 2];
        ring ^ self.guarded(side ^ 1, ring, self.filled() ^ bit(king))
    }

    #[inline(always)]
    fn toggle(&mut self, side: usize, kind: usize, cell: usize) {
        self.sides[side % 2] ^= bit(cell);
        self.kinds[kind] ^= bit(cell);
        self.key ^= keys::man(side, kind, cell);
    }

    /// The position after a move.
    #[inline(always)]
    fn after(&self, mv: Move) -> Orthodox {
        let ((us, them), (kind, from, to)) = (self.players(), mv.parts());
        let mut next = Orthodox { deed: Deed::new(to), ..self.passing() };
        if self.sides[them] & bit(to) != 0 {
            next.deed.mark(Deed::CAPTURE);
            next.toggle(them, self.kind_on(to), to);
        }
        next.toggle(us, kind, from);
        next.toggle(us, usize::from(mv.becomes), to);
        if kind == PAWN {
            if bit(to) == self.passed {
                next.deed.mark(Deed::CAPTURE | Deed::EN_PASSANT);
                next.toggle(them, PAWN, to ^ 8);
            } else if from ^ to == 16 && bits::pawn(us, to ^ 8) & self.men(them, PAWN) != 0 {
                next.passed = bit(to ^ 8);
            }
        }
        if self.rights != 0 {
            next.rights &= castling::kept(from) & castling::kept(to);
            if kind == KING && from.abs_diff(to) == 2 {
                let index = castling::leading_to(to);
                next.deed.mark(Deed::CASTLING);
                next.toggle(us, ROOK, CASTLINGS[index].rook);
                next.toggle(us, ROOK, CASTLINGS[index].rook_to);
                next.rights &= !(self.exclusions >> (4 * index)) as u8;
            }
        }
        next
    }

    #[inline(always)]
    fn passing(&self) -> Orthodox {
        Orthodox { turn: !self.turn, passed: 0, ..*self }
    }
}

/// What a man other than a pawn attacks.
#[inline(always)]
fn attacks_of(kind: usize, from: usize, filled: u64) -> u64 {
    match kind {
        KING => bits::king(from),
        KNIGHT => bits::knight(from),
        ROOK => bits::rook(from, filled),
        BISHOP => bits::bishop(from, filled),
        _ => bits::rook(from, filled) | bits::bishop(from, filled),
    }
}
