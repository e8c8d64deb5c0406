//! Restates a rulebook's laws and men as a [`Code`], if the kernel covers them.

use super::code::{Code, KINDS, ORTHODOX, Sequel, Source, Start, Table};
use super::makers::castling_makes;
use super::paths::Paths;
use super::{KING, PAWN};
use crate::board::Cell;
use crate::board::bits::{self, bit, each};
use crate::piece::{Attrs, BySide, Kind, Owner, Side};
use crate::rule::{Cradle, Homes, Law, Origins, Paralysers, Rulebook};

fn table<T: Copy>(value: T) -> Table<T> {
    Box::new([[[value; 64]; KINDS]; 2])
}

/// Fills a place, unless an earlier law has.
fn once<T>(place: &mut Option<T>, value: T) -> Option<()> {
    place.replace(value).is_none().then_some(())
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
        // Where victims wait, a pawn may step from its first rank.
        let first_stride = u8::from(laws.iter().any(|law| matches!(law, Law::VictimsWait { .. })));
        let usual_stride = |(side, cell): (Side, usize)| {
            let rank = side.rank(book.board(), Cell::new(cell));
            rank == 7 || book.army.stride(side, Cell::new(cell)) == [first_stride, 2, 1][rank.clamp(0, 2) as usize]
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
            start: Start::Source,
            reads_diagram: false,
            diagram: Side::BOTH.map(|side| book.start.side(side).into_iter().collect()),
            sequel: Sequel::None,
            cradle: Cradle::VictimsHome(()),
            waiting_room: None,
            idle_pawns: if first_stride == 0 { [bits::RANK_1, bits::RANK_8] } else { [0; 2] },
            reborn_as: [std::array::from_fn(|kind| kind as u8); KINDS],
            quiet_movers_turn: false,
            checks_turn: false,
            paralysers: [None; KINDS],
            paralysis: false,
            paralysis_banned: None,
            contact: false,
            patrol: None,
            checks_may_sleep: false,
            kings_step_back: false,
            has_usual_lines: false,
            steps_may_fail: false,
            only_screens_fail: false,
            sentinels: None,
            borrows: [None; 2],
            lenders: None,
            walks_change: false,
            ends: Box::new([[!0; 64]; 2]),
            castlings: !0,
            measure: [0; 2],
            homes: table(0),
            roam: table(0),
            range: table(0),
            field: table(0),
            strikers: table(0),
            posts: Box::new([[[0; KINDS]; 64]; 2]),
            closers: Box::new([[[0; KINDS]; 64]; 2]),
            raiders: paths.iter().any(Paths::raids),
            paths,
            orthodox: fairies.is_empty()
                && !book.start.men().any(|(cell, man)| man.kind == Kind::PAWN && on_edge(cell)),
            neutrals: book.start.men().any(|(_, man)| man.owner == Owner::Neutral),
            kinds,
            outreach: Default::default(),
        };
        for law in laws {
            code.enact(law)?;
        }
        code.walks_change = code.kings_borrow() || code.lenders.is_some();
        code.steps_may_fail = code.walks_change || code.paralysis_banned.is_some();
        code.checks_may_sleep = code.restrictions() > 0;
        code.kings_step_back = code.has_plain_steps()
            && !(code.contact || code.kings_paralyse() || code.is_confined() || code.sentinels.is_some());
        code.has_usual_lines = code.kinds.len() == ORTHODOX && !code.is_martian();
        code.only_screens_fail = code.paralysis_banned.is_some()
            && code.captures_are_plain()
            && !code.is_martian()
            && !(code.neutrals || code.walks_change || code.steps_turn_men() || code.sentinels.is_some());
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
            Law::MovesFromHomeToo(homes) => {
                (std::mem::replace(&mut self.sources, [Source::Home; 2]) == [Source::OwnCell; 2]).then_some(())?;
                self.note_rebirths(homes)?;
                self.start_by(Start::Both)?;
                self.homes.iter_mut().for_each(|homes| homes[KING] = std::array::from_fn(|cell| cell as u8));
                // The kernel tells a double step by where it ends.
                let is_usual =
                    |side: usize, cell: usize| usize::from(self.homes[side][PAWN][cell]) == [8, 48][side] + cell % 8;
                (0..64).all(|cell| is_usual(0, cell) && is_usual(1, cell)).then_some(())?;
            }
            Law::CapturersMakeFirst => self.start_by(Start::AfterMake)?,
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
            &Law::VictimsWait { room, onward } => {
                follow(Sequel::VictimWaits)?;
                (self.waiting_room, self.cradle) = (Some(room), Cradle::Travel { onward });
            }
            Law::CapturersReborn { homes, on_the_spot } => {
                follow(Sequel::CapturerReborn { on_the_spot: *on_the_spot })?;
                self.note_rebirths(homes)?;
                // The kernel promotes no capturer after its rebirth.
                let mut pawn_homes = self.homes.iter().flat_map(|homes| homes[PAWN]);
                pawn_homes.all(|home| bit(home.into()) & (bits::RANK_1 | bits::RANK_8) == 0).then_some(())?;
            }
            &Law::CapturersRoam { on_the_spot } => follow(Sequel::CapturerRoams { on_the_spot })?,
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
            Law::ChecksTurn => self.checks_turn = true,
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
            Law::WalksLent(lenders) => once(&mut self.lenders, *lenders)?,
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

    fn start_by(&mut self, start: Start) -> Option<()> {
        (std::mem::replace(&mut self.start, start) == Start::Source).then_some(())
    }

    fn note_paralysers(&mut self, paralysers: &Paralysers) -> Option<()> {
        (self.paralysers == [None; KINDS]).then_some(())?;
        for (index, &kind) in self.kinds.iter().enumerate() {
            let rival = paralysers.of(kind, kind == Kind::KING).and_then(|rival| self.index_of(rival));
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
        let (martian, measured, confined) = (self.is_martian(), self.measure != [0; 2], self.is_confined());
        let (restricted, has_sequel) = (self.restrictions() > 0, self.sequel != Sequel::None);
        let (sentinels, borrows) = (self.sentinels.is_some(), self.walks_change);
        let walks_on = self.capturers_go_on();
        let only_victims_return = !has_sequel || self.sequel == Sequel::VictimReborn && self.cradle != Cradle::Chosen;
        let can_number =
            self.kinds.len() == ORTHODOX && self.diagram.iter().all(|men| men.len() <= 1 << (KINDS - ORTHODOX));
        // Each is a law or a sort of man, and what it does not go with.
        let clashes = [
            (martian, has_sequel || restricted || measured || confined || self.raiders),
            (self.start == Start::AfterMake, self.sources != [Source::OwnCell; 2]),
            (self.reads_diagram, self.neutrals || !can_number),
            (self.raiders, has_sequel || restricted || confined),
            (restricted, self.restrictions() > 1 || walks_on || self.capturers_go_home()),
            (self.contact, has_sequel || self.holes != 0),
            (self.neutrals, restricted && !self.contact || self.sequel == Sequel::CapturerTurns),
            (walks_on, measured || confined),
            (self.sequel == Sequel::VictimWaits, restricted || confined || self.quiet_movers_turn),
            (self.paralysis_banned.is_some(), has_sequel || self.kings_paralyse()),
            (borrows || self.kings_paralyse(), confined),
            (sentinels || borrows, !only_victims_return || martian || restricted || self.raiders),
            (sentinels, self.neutrals || borrows),
            (self.lenders.is_some(), self.kings_borrow()),
            (self.steps_turn_men(), martian || restricted || self.neutrals || sentinels || borrows),
            (self.checks_turn, has_sequel || confined || self.raiders || self.quiet_movers_turn),
        ];
        !clashes.contains(&(true, true))
    }

    /// How many laws there are by which a man's power to capture depends on the men round it.
    fn restrictions(&self) -> usize {
        [self.paralysis, self.paralysis_banned.is_some(), self.contact, self.patrol.is_some()]
            .into_iter()
            .filter(|&is_on| is_on)
            .count()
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
                let home = usize::from(self.homes[side][kind][cell]);
                self.roam[side][kind][cell] |= if self.start == Start::Both { open[home].0 & !bit(cell) } else { 0 };
                let field = match self.sources[side] {
                    Source::OwnCell if self.start == Start::AfterMake => {
                        each(range[cell]).for_each(|target| self.strikers[side][kind][target] |= bit(cell));
                        each(bits::king(cell) | castling_makes(side, cell)).fold(0, |field, make| field | range[make])
                    }
                    Source::OwnCell => range[cell],
                    Source::Home if self.start == Start::Both => range[cell] | range[home],
                    Source::Home => range[home],
                    Source::Diagram => shared,
                };
                self.field[side][kind][cell] = field & !bit(cell);
                each(field & !bit(cell)).for_each(|target| self.posts[side][target][kind] |= bit(cell));
            }
        }
        *self.closers =
            self.posts.map(|posts| std::array::from_fn(|target| posts[target].map(|cells| cells | bit(target))));
        self
    }

    /// What [`Code::reach`] could be, however the other men stand.
    fn open_range(&self, side: usize, kind: usize, from: usize) -> (u64, u64) {
        let (quiet, captures) =
            self.paths(side, kind, from).map_or_else(|| self.reach(side, kind, from, self.holes), |paths| paths.range);
        let ends = self.ends[side % 2][from % 64] & !self.holes;
        (quiet & ends, captures & ends)
    }
}
