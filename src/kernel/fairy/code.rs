//! A rulebook restated as the tables and flags that the fairy kernel reads.

use super::paths::Paths;
use super::{BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK};
use crate::board::Cell;
use crate::board::bits::{self, bit, each};
use crate::game::{Geometry, SKETCHED_KINDS};
use crate::piece::{Attrs, BySide, Kind, Owner, Piece, Side};
use crate::rule::{Cradle, Homes, Law, Origins, Paralysers, Rulebook};

/// How many kinds of men a game can have, the six orthodox ones included.
pub const KINDS: usize = 10;
pub const ORTHODOX: usize = Kind::ORTHODOX.len();

/// By side, kind and cell.
type Table<T> = Box<[[[T; 64]; KINDS]; 2]>;

fn table<T: Copy>(value: T) -> Table<T> {
    Box::new([[[value; 64]; KINDS]; 2])
}

/// Fills a place, unless an earlier law has.
fn once<T>(place: &mut Option<T>, value: T) -> Option<()> {
    place.replace(value).is_none().then_some(())
}

/// From where a side's men capture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    OwnCell,
    /// From their entry in [`Code::homes`].
    Home,
    Diagram,
}

/// What follows a capture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sequel {
    None,
    /// The victim goes to [`Code::cradle`] if that is empty.
    VictimReborn,
    /// The capturer must go to its entry in [`Code::homes`], which may be the victim's cell if `on_the_spot`.
    CapturerReborn {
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
    /// Men capture from where they stood in the diagram, so they must be told apart.
    pub reads_diagram: bool,
    /// By side and number: where the men stood.
    pub diagram: [Vec<Cell>; 2],
    pub sequel: Sequel,
    /// Homes are those of [`Code::homes`].
    pub cradle: Cradle<()>,
    /// By the kinds of capturer and victim: the kind that is reborn.
    pub reborn_as: [[u8; KINDS]; KINDS],
    pub quiet_movers_turn: bool,
    /// By kind: the one whose attack paralyses it.
    pub paralysers: [Option<u8>; KINDS],
    /// A paralysed man neither moves nor checks.
    pub paralysis: bool,
    /// If no move may leave a man paralysed, whether that goes for the capture of a king too.
    pub paralysis_banned: Option<bool>,
    pub contact: bool,
    /// Whether a man must be guarded in order to capture, or must not, if that matters.
    pub patrol: Option<bool>,
    /// An attack on a king may fail to be check for a reason off its line.
    pub checks_may_sleep: bool,
    /// A king's step to a cell that no enemy attacks may be illegal, or not among its moves.
    pub steps_may_fail: bool,
    /// All men are orthodox and capture from their own cells.
    pub has_usual_lines: bool,
    /// If men leave pawns behind, the most pawns of White, of Black and of both.
    pub sentinels: Option<[u32; 3]>,
    /// By side, if its king borrows the walks of its attackers: whether it keeps its own.
    pub borrows: [Option<bool>; 2],
    /// By side and cell: where any move from there may end.
    ends: Box<[[u64; 64]; 2]>,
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
    /// By fairy kind, side and cell.
    paths: Vec<Paths>,
    /// Men travel as in orthodox chess and pawns stand where pawns can, so a geometry can say so.
    orthodox: bool,
    pub neutrals: bool,
    /// Some man captures a man that is not on the cell where it lands.
    pub raiders: bool,
}

impl Code {
    /// `None` unless the kernel covers all the rules and men.
    pub fn new(book: &Rulebook) -> Option<Code> {
        let laws = book.laws().filter(|_| book.has_usual_frame() && book.exclusive_castlings.is_empty())?;
        let mut kinds = Kind::ORTHODOX.to_vec();
        for kind in book.start.men().map(|(_, man)| man.kind).chain(book.promotions.iter().copied()) {
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
        let fairies = &kinds[ORTHODOX..];
        let stances = || Side::BOTH.into_iter().flat_map(|side| (0..64).map(move |cell| (side, cell)));
        let usual_stride = |(side, cell): (Side, usize)| {
            let rank = side.rank(book.board(), Cell::new(cell));
            rank == 7 || book.army.stride(side, Cell::new(cell)) == [0, 2, 1][rank.clamp(0, 2) as usize]
        };
        if kinds.len() > KINDS
            || !fairies.iter().all(|&kind| book.army.is_officer(kind))
            || !stances().all(usual_stride)
        {
            return None;
        }
        let holes = book.start.holes().words()[0];
        let paths_of = |&kind| stances().map(move |(side, cell)| Paths::new(book.army.routes(kind, side), cell, holes));
        let on_edge = |cell: Cell| bit(cell.index()) & (bits::RANK_1 | bits::RANK_8) != 0;
        let paths: Vec<Paths> = fairies.iter().flat_map(paths_of).collect::<Option<_>>()?;
        let mut code = Code {
            promotions: book
                .promotions
                .iter()
                .filter_map(|kind| kinds.iter().position(|k| k == kind))
                .map(|k| k as u8)
                .collect(),
            holes,
            sources: [Source::OwnCell; 2],
            reads_diagram: false,
            diagram: Side::BOTH.map(|side| book.start.side(side).into_iter().collect()),
            sequel: Sequel::None,
            cradle: Cradle::VictimsHome(()),
            reborn_as: [std::array::from_fn(|kind| kind as u8); KINDS],
            quiet_movers_turn: false,
            paralysers: [None; KINDS],
            paralysis: false,
            paralysis_banned: None,
            contact: false,
            patrol: None,
            checks_may_sleep: false,
            has_usual_lines: false,
            steps_may_fail: false,
            sentinels: None,
            borrows: [None; 2],
            ends: Box::new([[!0; 64]; 2]),
            castlings: !0,
            measure: [0; 2],
            homes: table(0),
            roam: table(0),
            range: table(0),
            field: table(0),
            posts: Box::new([[[0; KINDS]; 64]; 2]),
            raiders: paths.iter().any(Paths::raids),
            paths,
            orthodox: fairies.is_empty()
                && !book.start.men().any(|(cell, man)| man.kind == Kind::PAWN && on_edge(cell)),
            neutrals: book.start.men().any(|(_, man)| man.owner == Owner::Neutral),
            kinds,
        };
        for law in laws {
            code.enact(law)?;
        }
        code.steps_may_fail = code.kings_borrow() || code.paralysis_banned.is_some();
        code.checks_may_sleep = code.restrictions() > 0 || matches!(code.sequel, Sequel::CapturerReborn { .. });
        code.has_usual_lines = code.kinds.len() == ORTHODOX && !code.is_martian();
        let plain_men = book.start.men().all(|(_, man)| man.attrs - Attrs::ROYAL == Attrs::NONE);
        let promotes_to_officers = book.promotions.iter().all(|&kind| book.army.is_officer(kind));
        (plain_men && promotes_to_officers && code.is_known_mix()).then(|| code.with_fields(book))
    }

    fn enact(&mut self, law: &Law) -> Option<()> {
        let mut follow = |sequel: Sequel| (std::mem::replace(&mut self.sequel, sequel) == Sequel::None).then_some(());
        match law {
            Law::CapturesFromOrigin { side, origins } => {
                let source = if *origins == Origins::Diagram { Source::Diagram } else { Source::Home };
                (std::mem::replace(&mut self.sources[*side as usize], source) == Source::OwnCell).then_some(())?;
                self.reads_diagram |= source == Source::Diagram;
                if let Origins::Table(homes) = origins {
                    self.note_homes(*side, homes)?;
                }
            }
            Law::VictimsReborn(cradle) => {
                follow(Sequel::VictimReborn)?;
                self.cradle = match cradle {
                    Cradle::VictimsHome(homes) => Cradle::VictimsHome(self.note_rebirths(homes)?),
                    Cradle::CapturersHome(homes) => Cradle::CapturersHome(self.note_rebirths(homes)?),
                    Cradle::Departure => Cradle::Departure,
                    Cradle::Chosen => Cradle::Chosen,
                    &Cradle::Travel { onward } => Cradle::Travel { onward },
                };
            }
            Law::CapturersReborn { homes, on_the_spot } => {
                follow(Sequel::CapturerReborn { on_the_spot: *on_the_spot })?;
                self.note_rebirths(homes)?;
                // The kernel promotes no capturer after its rebirth.
                let mut pawn_homes = self.homes.iter().flat_map(|homes| homes[PAWN]);
                pawn_homes.all(|home| bit(home.into()) & (bits::RANK_1 | bits::RANK_8) == 0).then_some(())?;
            }
            Law::CapturersTurn => follow(Sequel::CapturerTurns)?,
            Law::CapturersWalkOn => follow(Sequel::CapturerWalksOn)?,
            Law::VictimsChange(changes) => {
                let count = self.kinds.len();
                for (capturer, victim) in (0..count).flat_map(|kind| (PAWN..count).map(move |other| (kind, other))) {
                    let change =
                        changes.iter().find(|change| change.0 == [self.kinds[capturer], self.kinds[victim]])?;
                    self.reborn_as[capturer][victim] = self.index_of(change.1).filter(|&kind| kind != KING)? as u8;
                }
            }
            Law::QuietMoversTurn => self.quiet_movers_turn = true,
            Law::Paralysis(paralysers) => {
                self.note_paralysers(paralysers)?;
                self.paralysis = true;
            }
            Law::ParalysisBanned { paralysers, spares_kings } => {
                self.note_paralysers(paralysers)?;
                self.paralysis_banned = Some(*spares_kings);
            }
            Law::MovesEndInContact => self.contact = true,
            Law::CapturersWatched { guarded } => once(&mut self.patrol, *guarded)?,
            Law::PawnsLeftBehind { limits } => once(&mut self.sentinels, limits.map(|most| most.min(64) as u32))?,
            Law::KingBorrows { side, keeps_own } => once(&mut self.borrows[*side as usize], *keeps_own)?,
            Law::Confined { ends, castlings } => {
                let known = self.ends.as_flattened_mut().iter_mut();
                known.zip(ends.0.iter().flatten()).for_each(|(known, ends)| *known &= ends);
                self.castlings &= castlings.iter().rev().fold(0, |bits, &is_left| 2 * bits + u8::from(is_left));
            }
            Law::Measured { side, longest, bent } => {
                let measure = std::mem::replace(&mut self.measure[*side as usize], if *longest { 1 } else { -1 });
                (measure == 0 && !bent.iter().any(|kind| self.kinds.contains(kind))).then_some(())?;
            }
        }
        Some(())
    }

    pub fn index_of(&self, kind: Kind) -> Option<usize> {
        self.kinds.iter().position(|&other| other == kind)
    }

    fn note_paralysers(&mut self, paralysers: &Paralysers) -> Option<()> {
        (self.paralysers == [None; KINDS]).then_some(())?;
        for (index, &kind) in self.kinds.iter().enumerate() {
            let rival = paralysers.of(kind).and_then(|rival| self.index_of(rival));
            self.paralysers[index] = rival.map(|rival| rival as u8);
        }
        Some(())
    }

    fn note_homes(&mut self, side: Side, homes: &Homes) -> Option<()> {
        for (index, &kind) in self.kinds.iter().enumerate() {
            self.homes[side as usize][index] = homes.of(kind)?.map(|home| home.index() as u8);
        }
        Some(())
    }

    fn note_rebirths(&mut self, homes: &BySide<Homes>) -> Option<()> {
        Side::BOTH.into_iter().try_for_each(|side| self.note_homes(side, &homes[side]))
    }

    /// Whether the laws in force are known to combine in the kernel as they do in the engine.
    fn is_known_mix(&self) -> bool {
        let (martian, measured) = (self.is_martian(), self.measure != [0; 2]);
        let restricted = self.restrictions() > 0;
        let can_number =
            self.kinds.len() == ORTHODOX && self.diagram.iter().all(|men| men.len() <= 1 << (KINDS - ORTHODOX));
        match self.sequel {
            _ if self.reads_diagram && (self.neutrals || !can_number) => false,
            _ if self.contact && self.holes != 0 => false,
            _ if self.is_confined() && (martian || self.raiders || self.sequel == Sequel::CapturerWalksOn) => false,
            _ if self.sentinels.is_some() && (self.neutrals || self.kings_borrow()) => false,
            _ if (self.kings_borrow() || self.kings_paralyse()) && self.is_confined() => false,
            _ if self.paralysis_banned.is_some() && (self.kings_paralyse() || self.sequel != Sequel::None) => false,
            _ if self.quiet_movers_turn && (martian || restricted || self.neutrals) => false,
            _ if self.quiet_movers_turn && (self.sentinels.is_some() || self.kings_borrow()) => false,
            _ if self.sentinels.is_some() || self.kings_borrow() => {
                let is_fixed =
                    matches!(self.sequel, Sequel::None | Sequel::VictimReborn) && self.cradle != Cradle::Chosen;
                is_fixed && !(martian || restricted || self.raiders)
            }
            _ if self.raiders => self.sequel == Sequel::None && !(martian || restricted),
            _ if self.restrictions() > 1 || restricted && !self.contact && self.neutrals => false,
            Sequel::None => !(martian && (restricted || measured)),
            _ if martian => false,
            Sequel::VictimReborn => !self.contact,
            Sequel::CapturerReborn { .. } => !restricted,
            Sequel::CapturerTurns => !(self.contact || self.neutrals),
            Sequel::CapturerWalksOn => !(restricted || measured),
        }
    }

    /// How many laws there are by which a man's power to capture depends on the men round it.
    fn restrictions(&self) -> usize {
        [self.paralysis, self.paralysis_banned.is_some(), self.contact, self.patrol.is_some()]
            .into_iter()
            .filter(|&is_on| is_on)
            .count()
    }

    /// Whether victims are reborn, and can then close a line to their king but never bring a check about.
    #[inline]
    pub fn rebirths_only_shield(&self) -> bool {
        self.sequel == Sequel::VictimReborn && self.kinds.len() == ORTHODOX && !(self.neutrals || self.checks_may_sleep)
    }

    #[inline(always)]
    pub fn kings_borrow(&self) -> bool {
        self.borrows != [None; 2]
    }

    #[inline(always)]
    pub fn kings_paralyse(&self) -> bool {
        self.paralysers[KING].is_some()
    }

    fn is_confined(&self) -> bool {
        *self.ends != [[!0; 64]; 2]
    }

    pub fn is_martian(&self) -> bool {
        self.sources != [Source::OwnCell; 2]
    }

    pub fn number_of(&self, man: Piece) -> Option<usize> {
        self.diagram[man.owner.side()? as usize].iter().position(|&cell| Some(cell) == man.origin)
    }

    fn with_fields(mut self, book: &Rulebook) -> Code {
        for (side, kind) in (0..2).flat_map(|side| (0..self.kinds.len()).map(move |kind| (side, kind))) {
            let open: [(u64, u64); 64] = std::array::from_fn(|cell| self.open_range(side, kind, cell));
            let range = open.map(|open| open.1);
            // Under Diagram the field is that of all the men that are, or may become, of this kind.
            let alike = book.start.men().filter(|(_, man)| {
                man.owner.includes(Side::BOTH[side])
                    && (man.kind == self.kinds[kind] || man.kind == Kind::PAWN && kind != KING)
            });
            let shared = alike.filter_map(|(_, man)| man.origin).fold(0, |all, origin| all | range[origin.index()]);
            (self.roam[side][kind], self.range[side][kind]) = (open.map(|open| open.0), range);
            for cell in 0..64 {
                let field = match self.sources[side] {
                    Source::OwnCell => range[cell],
                    Source::Home => range[usize::from(self.homes[side][kind][cell])],
                    Source::Diagram => shared,
                };
                self.field[side][kind][cell] = field & !bit(cell);
                each(field & !bit(cell)).for_each(|target| self.posts[side][target][kind] |= bit(cell));
            }
        }
        self
    }

    /// What [`Code::reach`] could be, however the other men stand.
    fn open_range(&self, side: usize, kind: usize, from: usize) -> (u64, u64) {
        let (quiet, captures) =
            self.paths(side, kind, from).map_or_else(|| self.reach(side, kind, from, self.holes), |paths| paths.range);
        let ends = self.ends[side % 2][from % 64] & !self.holes;
        (quiet & ends, captures & ends)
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
            PAWN if bit(from) & bits::rank(side, 1) != 0 => (0, 0),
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

    /// Whether a walk captures on `target`.
    #[inline(always)]
    pub fn strikes(&self, side: usize, kind: usize, from: usize, target: usize, filled: u64) -> bool {
        self.range[side % 2][kind][from % 64] & bit(target) != 0
            && match self.paths(side, kind, from) {
                Some(paths) => paths.strikes(target, filled),
                None => bits::between(from, target) & filled == 0,
            }
    }

    /// The geometry, if the laws have one: bans on moves only lengthen journeys, but a sequel shortens them,
    /// and under the law of contact a king is shut in without any guard. It knows no new men and no borrowed walks.
    pub fn geometry(&self) -> Option<Box<Geometry>> {
        if self.sequel != Sequel::None
            || self.contact
            || self.neutrals
            || self.raiders
            || self.sentinels.is_some()
            || self.quiet_movers_turn
            || self.steps_may_fail
            || self.kings_paralyse()
            || self.kinds.len() > SKETCHED_KINDS
        {
            return None;
        }
        Some(Box::new(Geometry {
            holes: self.holes,
            quiet: [0, 1].map(|side| std::array::from_fn(|kind| self.roam[side][kind])),
            attacks: [0, 1].map(|side| std::array::from_fn(|kind| self.field[side][kind])),
            promotions: self.promotions.iter().map(|kind| 1 << kind).sum(),
            kings_capture: BySide(self.sources.map(|source| source == Source::OwnCell && self.patrol.is_none())),
            orthodox: self.orthodox && !(self.is_martian() || self.checks_may_sleep || self.is_confined()),
        }))
    }
}
