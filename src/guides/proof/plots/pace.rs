//! Whether the men of a cast still have the time to do what they must.

use super::super::cast::{Cast, Castling, MOST_MEN};
use super::super::routes::{MOST_PAWN_CAPTURES, NEVER, PAWN, Part, cells};
use super::company::Company;
use super::cues::Cues;
use super::pose::{NOWHERE, Pose};
use crate::board::bits::bit;

/// What a man is to do.
#[derive(Clone, Copy)]
pub enum Role<'a> {
    Stays,
    Plays(&'a Part),
    Falls,
}

/// By ply, kind and cell: the moves to a cell where a doomed man can still be captured.
pub struct Fates(Vec<[[u8; 64]; 6]>);

impl Fates {
    /// The cues are the other side's.
    pub fn new(company: &Company, cues: &Cues) -> Fates {
        let has_doomed = cells(&company.force).count_ones() as usize > company.survivors();
        let (mut fates, mut sites) = (vec![[[NEVER; 64]; 6]; cues.plies.len() + 1], 0);
        for (ply, cue) in cues.plies.iter().enumerate().rev().filter(|_| has_doomed) {
            let later_sites = sites;
            if cues.moves_at(ply) {
                sites |= cue.captures.iter().fold(0, |all, captures| all | captures.cells);
            }
            fates[ply] = fates[ply + 1];
            for kind in (PAWN..6).filter(|_| sites != later_sites) {
                for (cell, moves) in fates[ply][kind].iter_mut().enumerate() {
                    let roaming = company.script.roaming(kind, cell, company.captures > 0);
                    *moves = roaming.moves_to(sites).map_or(NEVER, |moves| moves as u8);
                }
            }
        }
        Fates(fates)
    }
}

pub struct Pace<'a> {
    pub roles: [Role<'a>; MOST_MEN],
    castling: Option<Castling>,
    parity: usize,
    fates: &'a Fates,
}

impl<'a> Pace<'a> {
    /// `first` is the pose at the start.
    pub fn new(company: &'a Company, cast: &Cast, first: &Pose, fates: &'a Fates) -> Pace<'a> {
        let stays = |cell: u8| cell == NOWHERE || company.script.walls & bit(cell.into()) != 0;
        let mut roles = first.cells.map(|cell| if stays(cell) { Role::Stays } else { Role::Falls });
        for (part, &cell) in company.script.parts.iter().zip(&cast.cells) {
            roles[first.man_on(cell)] = Role::Plays(part);
        }
        Pace { roles, castling: cast.castling, parity: company.parity, fates }
    }

    /// The castling that is yet to be played.
    #[inline]
    pub fn castling(&self, pose: &Pose) -> Option<Castling> {
        self.castling.filter(|_| pose.castles())
    }

    /// The side's moves from a ply on, and the other side's.
    #[inline]
    pub fn moves_left(&self, ply: usize) -> (usize, usize) {
        let plies = self.fates.0.len() - 1 - ply;
        let own = if ply % 2 == self.parity { plies.div_ceil(2) } else { plies / 2 };
        (own, plies - own)
    }

    /// The fewest moves that a man needs from a ply on, when his side has so many captures to make.
    #[inline]
    pub fn need(&self, ply: usize, man: usize, kind: usize, cell: usize, captures: usize) -> usize {
        usize::from(match self.roles[man] {
            Role::Stays => 0,
            Role::Plays(part) if kind == PAWN => part.as_pawn[captures.min(MOST_PAWN_CAPTURES)][cell],
            Role::Plays(part) => part.as_officer[cell],
            Role::Falls => self.fates.0[ply][kind][cell],
        })
    }

    /// The moves that a pose can spare from a ply on, unless it has too few moves or captures.
    #[inline]
    pub fn spare(&self, ply: usize, pose: &Pose) -> Option<usize> {
        let ((own, other), castling) = (self.moves_left(ply), self.castling(pose));
        let (mut moves, mut captures, mut losses) = (usize::from(pose.castles()), 0, 0);
        for (man, cell) in pose.men() {
            let (kind, start) = (pose.kind(man), castling.map_or(cell, |it| it.moved(cell as u8).into()));
            moves += self.need(ply, man, kind, start, pose.captures());
            match self.roles[man] {
                Role::Plays(part) if kind == PAWN => captures += usize::from(part.captures[cell]),
                Role::Falls => losses += 1,
                _ => {}
            }
        }
        own.checked_sub(moves).filter(|_| captures <= pose.captures() && pose.captures() <= own && losses <= other)
    }
}
