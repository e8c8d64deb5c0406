//! A fairy man's walk, restated as tests on one word.

use crate::board::Cell;
use crate::board::bits::bit;
use crate::piece::{Routes, Way};

/// One move, which is possible if the filled cells among `watched` are just the `hurdles`.
#[derive(Clone, Copy, PartialEq)]
struct Path {
    watched: u64,
    hurdles: u64,
    /// Where it ends or, for a capture, where the victim stands.
    to: u64,
    /// Where it ends.
    lands: u8,
}

impl Path {
    #[inline(always)]
    fn is_open(&self, filled: u64) -> bool {
        filled & self.watched == self.hurdles
    }
}

/// Moves that are possible as long as some cells stay empty, and others filled.
pub struct Opening {
    /// Where they end if that is empty, and where they capture.
    pub quiet: u64,
    pub captures: u64,
    pub clear: u64,
    pub hurdles: u64,
}

/// The paths from one cell.
pub struct Paths {
    /// `None` if they are the same as the captures.
    quiet: Option<Vec<Path>>,
    /// Sorted by their targets.
    captures: Vec<Path>,
    /// By target: where its captures begin.
    starts: [u16; 65],
    /// Where it could move and capture, however the other men stand.
    pub range: (u64, u64),
    /// Where it can move to an empty cell, however they stand.
    pub leaps: u64,
}

fn ends(paths: &[Path], filled: u64) -> u64 {
    paths.iter().fold(0, |ends, path| ends | if path.is_open(filled) { path.to } else { 0 })
}

impl Paths {
    /// `None` unless each move merely needs some cells empty and others filled.
    pub fn new(routes: &Routes, from: usize, holes: u64) -> Option<Paths> {
        let ways = routes.listed_ways(Cell::new(from))?;
        if ways.clone().any(|way| way.hostile_hurdle || way.passant) {
            return None;
        }
        let paths = |wanted: fn(&Way) -> bool| {
            let is_sound = |way: &Way| ((way.clear | way.hurdles).words()[0] | bit(way.to.index())) & holes == 0;
            let possible = ways.clone().filter(|way| wanted(way) && is_sound(way) && !way.clear.meets(way.hurdles));
            let path = |way: &Way| {
                let (clear, hurdles) = (way.clear.words()[0], way.hurdles.words()[0]);
                Path { watched: clear | hurdles, hurdles, to: bit(way.prey.index()), lands: way.to.index() as u8 }
            };
            let mut paths: Vec<Path> = possible.map(path).collect();
            paths.sort_by_key(|path| path.to);
            paths
        };
        let (quiet, captures) = (paths(|way| way.mode.moves()), paths(|way| way.mode.captures()));
        let start = |target: usize| captures.partition_point(|path| (path.to.trailing_zeros() as usize) < target);
        // A path that depends on its own target would need that cell filled by a king who is not there yet.
        let usable = u16::try_from(captures.len()).is_ok()
            && captures.iter().chain(&quiet).all(|path| path.watched & path.to == 0);
        let starts = std::array::from_fn(|target| start(target) as u16);
        let all = |paths: &[Path]| paths.iter().fold(0, |ends, path| ends | path.to);
        let range = (all(&quiet), all(&captures));
        let leaps = routes.leaps(Cell::new(from)).words()[0] & !holes;
        usable.then(|| Paths { range, leaps, quiet: (quiet != captures).then_some(quiet), captures, starts })
    }

    /// Whether it has a capture that ends elsewhere than on the victim's cell.
    pub fn raids(&self) -> bool {
        self.captures.iter().any(|path| path.to != bit(path.lands.into()))
    }

    /// The cells of victim and capturer in each of its captures.
    pub fn all_captures(&self) -> impl Iterator<Item = (usize, usize)> {
        self.captures.iter().map(|path| (path.to.trailing_zeros() as usize, path.lands.into()))
    }

    /// Where its captures of the man on `victim` end.
    #[inline]
    pub fn landings(&self, victim: usize, filled: u64) -> u64 {
        let open = self.onto(victim).iter().filter(|path| path.is_open(filled));
        open.fold(0, |cells, path| cells | bit(path.lands.into()))
    }

    /// The cells that it could move to if they were empty, and those on which it could capture.
    #[inline]
    pub fn reach(&self, filled: u64) -> (u64, u64) {
        let attacks = ends(&self.captures, filled);
        (self.quiet.as_ref().map_or(attacks, |quiet| ends(quiet, filled)), attacks)
    }

    #[inline]
    fn onto(&self, target: usize) -> &[Path] {
        &self.captures[usize::from(self.starts[target % 64])..usize::from(self.starts[target % 64 + 1])]
    }

    #[inline]
    pub fn strikes(&self, target: usize, filled: u64) -> bool {
        self.onto(target).iter().any(|path| path.is_open(filled))
    }

    /// The cells that some attack on the target needs empty, and those that some needs filled.
    pub fn conditions(&self, target: usize) -> (u64, u64) {
        self.onto(target).iter().fold((0, 0), |all, path| (all.0 | path.watched ^ path.hurdles, all.1 | path.hurdles))
    }

    /// The paths that are open if just these cells are filled.
    #[inline]
    pub fn openings(&self, filled: u64) -> impl Iterator<Item = Opening> {
        let quiet = self.quiet.iter().flatten().map(|path| (path, path.to, 0));
        let captures = self.captures.iter().map(|path| (path, if self.quiet.is_none() { path.to } else { 0 }, path.to));
        quiet.chain(captures).filter(move |(path, ..)| path.is_open(filled)).map(|(path, quiet, captures)| Opening {
            quiet,
            captures,
            clear: path.watched ^ path.hurdles,
            hurdles: path.hurdles,
        })
    }

    /// The cells that decide whether it attacks the target.
    #[inline]
    pub fn nerves(&self, target: usize) -> u64 {
        self.onto(target).iter().fold(0, |nerves, path| nerves | path.watched)
    }
}
