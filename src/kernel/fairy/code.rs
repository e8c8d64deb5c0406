//! The tables and flags that the fairy kernel reads.

use super::liberties::Outreach;
use super::paths::Paths;
use super::{BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK};
use crate::board::Cell;
use crate::board::bits::{self, bit};
use crate::piece::{Kind, Piece};
use crate::position::Slot;
use crate::rule::{Cradle, Lenders};
use std::sync::OnceLock;

/// How many kinds of men a game can have, the six orthodox ones included.
pub const KINDS: usize = 10;
pub const ORTHODOX: usize = Kind::ORTHODOX.len();

/// By side, kind and cell.
pub type Table<T> = Box<[[[T; 64]; KINDS]; 2]>;

/// From where a side's men capture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    OwnCell,
    /// From their entry in [`Code::homes`].
    Home,
    Diagram,
}

/// From where a man's moves start.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// Its captures from its [`Source`], and the others from its own cell.
    Source,
    /// Each from either.
    Both,
    /// A capture from where a quiet move of its victim's takes it.
    AfterMake,
}

/// What follows a capture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sequel {
    None,
    /// The victim goes to [`Code::cradle`] if that is empty.
    VictimReborn,
    /// The victim is reborn by the next move, by which [`Code::cradle`] travels.
    VictimWaits,
    /// The capturer must go to its entry in [`Code::homes`], which may be the victim's cell if `on_the_spot`.
    CapturerReborn {
        on_the_spot: bool,
    },
    /// The capturer goes to any empty cell, or stays if `on_the_spot`.
    CapturerRoams {
        on_the_spot: bool,
    },
    CapturerTurns,
    CapturerWalksOn,
}

pub struct Code {
    /// The kinds in play, in the order of the kernel's indices.
    pub kinds: Vec<Kind>,
    pub promotions: Vec<u8>,
    /// They count as filled, but are no hurdles.
    pub holes: u64,
    pub sources: [Source; 2],
    pub start: Start,
    /// Men capture from where they stood in the diagram, so they must be told apart.
    pub reads_diagram: bool,
    /// By side and number: where the men stood.
    pub diagram: [Vec<Cell>; 2],
    pub sequel: Sequel,
    /// Homes are those of [`Code::homes`].
    pub cradle: Cradle<()>,
    /// Where the engine keeps a victim that waits, and the side for which it is reborn.
    pub waiting_room: Option<[Slot; 2]>,
    /// By side: the cells from which its pawns neither move nor capture.
    pub idle_pawns: [u64; 2],
    /// By the kinds of capturer and victim: the kind that is reborn.
    pub reborn_as: [[u8; KINDS]; KINDS],
    pub quiet_movers_turn: bool,
    /// A man that checks makes all others that it attacks change sides.
    pub checks_turn: bool,
    /// By kind: the one whose attack paralyses it.
    pub paralysers: [Option<u8>; KINDS],
    /// A paralysed man neither moves nor checks.
    pub paralysis: bool,
    /// If no move may leave a man paralysed, whether that goes for the capture of a king too.
    pub paralysis_banned: Option<bool>,
    pub contact: bool,
    /// Whether a man must be guarded in order to capture, or must not, if that matters.
    pub patrol: Option<bool>,
    /// An attack on a king may fail to be check for a reason off its line and its man's home.
    pub checks_may_sleep: bool,
    /// A king's step to a cell that no enemy attacks may be illegal, or not among its moves.
    pub steps_may_fail: bool,
    /// That is so only where the step lets one man paralyse another, as by opening the line between them.
    pub only_screens_fail: bool,
    /// A king may undo a quiet step whenever the cell that he left is not attacked.
    pub kings_step_back: bool,
    /// All men are orthodox and capture from their own cells.
    pub has_usual_lines: bool,
    /// If men leave pawns behind, the most pawns of White, of Black and of both.
    pub sentinels: Option<[u32; 3]>,
    /// By side, if its king borrows the walks of its attackers: whether it keeps its own.
    pub borrows: [Option<bool>; 2],
    pub lenders: Option<Lenders>,
    /// Some man may walk otherwise than its kind does, by either of these two laws.
    pub walks_change: bool,
    /// By side and cell: where any move from there may end.
    pub ends: Box<[[u64; 64]; 2]>,
    /// The castlings that are not banned, as bits.
    pub castlings: u8,
    /// By side: 1 if it must play its longest move, -1 if its shortest.
    pub measure: [i32; 2],
    pub homes: Table<u8>,
    /// Where a man's walk could take it from a cell without a capture.
    pub roam: Table<u64>,
    /// What it could attack.
    pub range: Table<u64>,
    /// What a man that stands on a cell could attack, from wherever it captures.
    pub field: Table<u64>,
    /// By side, target and kind: the cells on which a man has the target in its field.
    pub posts: Box<[[[u64; KINDS]; 64]; 2]>,
    /// The same with the target itself, which a man can fill.
    pub closers: Box<[[[u64; KINDS]; 64]; 2]>,
    /// By side, kind and target: the cells that have it in their range. It is filled under [`Start::AfterMake`].
    pub strikers: Table<u64>,
    /// By fairy kind, side and cell.
    pub paths: Vec<Paths>,
    /// Men travel as in orthodox chess and pawns stand where pawns can, so a geometry can say so.
    pub orthodox: bool,
    pub neutrals: bool,
    /// Some man captures a man that is not on the cell where it lands.
    pub raiders: bool,
    /// It is built on first use.
    pub outreach: OnceLock<Outreach>,
}

impl Code {
    pub fn index_of(&self, kind: Kind) -> Option<usize> {
        self.kinds.iter().position(|&other| other == kind)
    }

    /// Whether a capture takes its man to the victim's cell, and does no more.
    #[inline]
    pub fn captures_are_plain(&self) -> bool {
        self.sequel == Sequel::None && !self.raiders
    }

    /// The cells on which a capture may be other than plain.
    #[inline]
    pub fn sequels(&self) -> u64 {
        if self.captures_are_plain() { 0 } else { !0 }
    }

    /// Whether a victim that is reborn can close a line to its king, but never bring a check on him about.
    #[inline]
    pub fn rebirths_only_shield(&self) -> bool {
        self.kinds.len() == ORTHODOX && !(self.neutrals || self.checks_may_sleep)
    }

    /// Whether a victim returns only after its side's next move, and cannot make that move illegal.
    #[inline]
    pub fn victims_come_too_late(&self) -> bool {
        self.sequel == Sequel::VictimWaits && self.rebirths_only_shield()
    }

    #[inline(always)]
    pub fn capturers_go_home(&self) -> bool {
        matches!(self.sequel, Sequel::CapturerReborn { .. })
    }

    #[inline(always)]
    pub fn capturers_roam(&self) -> bool {
        matches!(self.sequel, Sequel::CapturerRoams { .. })
    }

    /// Whether a capture's [`Move`](super::Move) ends where its capturer has chosen to go on to.
    #[inline(always)]
    pub fn capturers_go_on(&self) -> bool {
        self.capturers_roam() || self.sequel == Sequel::CapturerWalksOn
    }

    #[inline(always)]
    pub fn kings_borrow(&self) -> bool {
        self.borrows != [None; 2]
    }

    #[inline(always)]
    pub fn kings_paralyse(&self) -> bool {
        self.paralysers[KING].is_some()
    }

    /// Whether a quiet move may make a man change sides.
    #[inline(always)]
    pub fn steps_turn_men(&self) -> bool {
        self.quiet_movers_turn || self.checks_turn
    }

    /// Whether all men keep their sides in a quiet move, and only the enemy's own walks can make that move illegal.
    #[inline(always)]
    pub fn has_plain_steps(&self) -> bool {
        !(self.steps_may_fail || self.steps_turn_men())
    }

    pub fn is_confined(&self) -> bool {
        *self.ends != [[!0; 64]; 2]
    }

    /// Whether some men capture from other cells than their own.
    pub fn is_martian(&self) -> bool {
        self.sources != [Source::OwnCell; 2] || self.start != Start::Source
    }

    pub fn number_of(&self, man: Piece) -> Option<usize> {
        self.diagram[man.owner.side()? as usize].iter().position(|&cell| Some(cell) == man.origin)
    }

    /// The kinds as which a man may arrive on a cell.
    #[inline(always)]
    pub fn arrivals(&self, side: usize, kind: usize, to: usize) -> impl Iterator<Item = usize> {
        static KINDS: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        let promotes = kind == PAWN && bit(to) & bits::rank(side, 8) != 0;
        let kinds = if promotes { &self.promotions[..] } else { std::slice::from_ref(&KINDS[kind % 16]) };
        kinds.iter().map(|&kind| usize::from(kind))
    }

    /// The paths of a fairy man; an orthodox one has none.
    #[inline(always)]
    pub fn paths(&self, side: usize, kind: usize, from: usize) -> Option<&Paths> {
        Some(&self.paths[(kind.checked_sub(ORTHODOX)? * 2 + side) * 64 + from])
    }

    /// The cells to which a walk leads if they are empty, and those on which it captures. A move must also
    /// keep within [`Code::roam`] or [`Code::range`].
    #[inline(always)]
    pub fn reach(&self, side: usize, kind: usize, from: usize, filled: u64) -> (u64, u64) {
        let both = |cells: u64| (cells, cells);
        match kind {
            KING => both(bits::king(from)),
            PAWN if bit(from) & self.idle_pawns[side % 2] != 0 => (0, 0),
            PAWN => {
                let step = bits::ahead(side, bit(from));
                (step | bits::ahead(side, step & !filled & bits::rank(side, 3)), bits::pawn(side, from))
            }
            QUEEN => both(bits::rook(from, filled) | bits::bishop(from, filled)),
            KNIGHT => both(bits::knight(from)),
            ROOK => both(bits::rook(from, filled)),
            BISHOP => both(bits::bishop(from, filled)),
            _ => self.paths(side, kind, from).map_or((0, 0), |paths| paths.reach(filled)),
        }
    }

    /// The cells to which a walk leads if they are empty, however the other men stand.
    #[inline(always)]
    pub fn leaps(&self, side: usize, kind: usize, from: usize) -> u64 {
        let leaps =
            self.paths(side, kind, from).map_or_else(|| self.reach(side, kind, from, !0).0, |paths| paths.leaps);
        leaps & self.roam[side % 2][kind][from % 64]
    }

    /// What a walk may attack as long as the `walls` are filled.
    #[inline(always)]
    pub fn guards(&self, side: usize, kind: usize, from: usize, walls: u64) -> u64 {
        let range = self.range[side % 2][kind][from % 64];
        if self.paths(side, kind, from).is_some() { range } else { range & self.reach(side, kind, from, walls).1 }
    }

    /// The cells that decide whether a walk with `target` in its range attacks it, and whether some must be filled.
    #[inline(always)]
    pub fn nerves(&self, side: usize, kind: usize, from: usize, target: usize) -> (u64, bool) {
        let paths = self.paths(side, kind, from);
        (paths.map_or_else(|| bits::between(from, target), |paths| paths.nerves(target)), paths.is_some())
    }

    /// Whether a walk captures on `target`.
    #[inline(always)]
    pub fn strikes(&self, side: usize, kind: usize, from: usize, target: usize, filled: u64) -> bool {
        self.range[side % 2][kind][from % 64] & bit(target) != 0
            && match self.paths(side, kind, from) {
                Some(paths) => paths.strikes(target, filled),
                None => bits::between(from, target) & filled == 0,
            }
    }
}
