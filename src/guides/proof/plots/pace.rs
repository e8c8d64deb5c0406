//! Whether the men of a cast still have the time to do what they must.

use std::array::from_fn;

use super::super::cast::{Cast, Castling, MOST_MEN};
use super::super::routes::{MOST_PAWN_CAPTURES, NEVER, PAWN, Part};
use super::blocking::Blocking;
use super::company::Company;
use super::cues::Cues;
use super::legend::Legend;
use super::marks::Marks;
use super::pose::{NOWHERE, Pose};
use super::timetable::Timetable;
use crate::board::bits::{bit, each};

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
        let (mut fates, mut sites) = (vec![[[NEVER; 64]; 6]; cues.plies.len() + 1], 0);
        for (ply, cue) in cues.plies.iter().enumerate().rev().filter(|_| company.has_doomed()) {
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
    /// By man, if the other side's plots are known.
    timetables: [Option<&'a Timetable>; MOST_MEN],
}

/// What goes with a pose: the other side's marks, and its group in the blocking.
#[derive(Clone, Copy)]
pub struct Tag {
    pub marks: Marks,
    pub group: u32,
}

/// The time of a pose.
pub struct Slack {
    /// The fewest and the most moves that each man can make, and the most for those of the blocking together.
    pub needs: [u8; MOST_MEN],
    pub most: [u8; MOST_MEN],
    pub together: usize,
    /// The other side's marks for which that is enough.
    pub marks: Marks,
}

impl<'a> Pace<'a> {
    /// `first` is the pose at the start. If there are timetables, they are each part's and then that of the doomed men.
    pub fn new(company: &'a Company, cast: &Cast, first: &Pose, fates: &'a Fates, all: &'a [Timetable]) -> Pace<'a> {
        let stays = |cell: u8| cell == NOWHERE || company.script.walls & bit(cell.into()) != 0;
        let mut roles = first.cells.map(|cell| if stays(cell) { Role::Stays } else { Role::Falls });
        let mut timetables = first.cells.map(|cell| all.last().filter(|_| !stays(cell)));
        for (index, part) in company.script.parts.iter().enumerate() {
            let man = first.man_on(cast.cells[index]);
            (roles[man], timetables[man]) = (Role::Plays(part), all.get(index));
        }
        Pace { roles, castling: cast.castling, parity: company.parity, fates, timetables }
    }

    /// The castling that is yet to be played.
    #[inline]
    pub fn castling(&self, pose: &Pose) -> Option<Castling> {
        self.castling.filter(|_| pose.castles())
    }

    /// The men that wait for it.
    #[inline]
    pub fn waiting(&self, pose: &Pose) -> u64 {
        self.castling(pose).map_or(0, |it| bit(it.king.into()) | bit(it.rook.into()))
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
    fn need(&self, ply: usize, man: usize, kind: usize, cell: usize, captures: usize) -> usize {
        usize::from(match self.roles[man] {
            Role::Stays => 0,
            Role::Plays(part) if kind == PAWN => part.as_pawn[captures.min(MOST_PAWN_CAPTURES)][cell],
            Role::Plays(part) => part.as_officer[cell],
            Role::Falls => self.fates.0[ply][kind][cell],
        })
    }

    /// The time of a pose from a ply on, unless it has too few moves or captures. The marks and their legend are the
    /// other side's.
    #[inline]
    pub fn slack(
        &self,
        ply: usize,
        pose: &Pose,
        Tag { mut marks, group }: Tag,
        blocking: &Blocking,
        legend: &Legend,
    ) -> Option<Slack> {
        let ((own, other), castling, waiting) = (self.moves_left(ply), self.castling(pose), self.waiting(pose));
        let (mut needs, mut spare) = ([0; MOST_MEN], own.checked_sub(pose.castles().into())?);
        let (mut captures, mut losses, mut timed) = (0, 0, 0);
        for (man, cell) in pose.men() {
            let (kind, start) = (pose.kind(man), castling.map_or(cell, |it| it.moved(cell as u8).into()));
            let mut need = self.need(ply, man, kind, start, pose.captures());
            if let Some(timetable) = self.timetables[man].filter(|_| waiting & bit(cell) == 0) {
                let rung = timetable.ladder(ply, kind, cell).iter().find(|rung| legend.suffice(rung.marks & marks))?;
                need = need.max(rung.moves.into());
                timed |= bit(man);
            }
            (needs[man], spare) = (need as u8, spare.checked_sub(need)?);
            match self.roles[man] {
                Role::Plays(part) if kind == PAWN => captures += usize::from(part.captures[cell]),
                Role::Falls => losses += 1,
                _ => {}
            }
        }
        let together =
            spare + usize::from(pose.castles()) + each(blocking.men).map(|man| usize::from(needs[man])).sum::<usize>();
        let others_spare = spare.min(together.checked_sub(blocking.need(group))?);
        let most: [u8; MOST_MEN] =
            from_fn(|man| needs[man] + if blocking.men & bit(man) != 0 { spare } else { others_spare } as u8);
        for man in each(timed) {
            marks = marks & self.marks_within(ply, pose, man, most[man].into())?;
        }
        let fits = captures <= pose.captures() && pose.captures() <= own && losses <= other;
        (fits && legend.suffice(marks)).then_some(Slack { needs, most, together, marks })
    }

    /// The other side's marks with which so many moves may be enough for a man, who must not wait for a castling.
    #[inline]
    pub fn marks_within(&self, ply: usize, pose: &Pose, man: usize, moves: usize) -> Option<Marks> {
        let (kind, cell) = (pose.kind(man), usize::from(pose.cells[man]));
        (self.need(ply, man, kind, cell, pose.captures()) <= moves).then_some(())?;
        let Some(timetable) = self.timetables[man] else { return Some(!Marks::default()) };
        timetable.ladder(ply, kind, cell).iter().rfind(|rung| usize::from(rung.moves) <= moves).map(|rung| rung.marks)
    }
}
