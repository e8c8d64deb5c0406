//! Bringing a man back: what Circe and AntiCirce share.

use super::super::prelude::*;
use super::super::transform::Succession;
use super::choices::{Becomes, IfOccupied, Shift, Square, Timing};
use super::squares::{Rebirth, Subject};

/// A man that is due to be reborn.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub man: Piece,
    /// The side for which it is reborn.
    pub side: Side,
    /// Where it stands, if it is the capturer.
    pub standing: Option<Cell>,
    pub capture_square: Cell,
    /// The other man in the capture.
    pub other: Option<Piece>,
}

/// How an attempt at rebirth ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Reborn,
    Lost,
    /// The capture may not be made.
    Barred,
}

impl Rebirth {
    /// Asks for what the choices need beside the rebirth itself.
    pub fn wire_revival(&mut self, wiring: &mut Wiring) {
        self.wire(wiring);
        self.choices.succession.or_usual(wiring.book);
        if self.choices.square == Square::Cage {
            self.caging = wiring.latch();
        }
        if self.choices.covers() {
            wiring.effect(Stage::Aftermath, 30, Trigger::Always);
            wiring.book.royals_mortal = true;
        }
    }

    /// What a man is reborn as. `model` is the kind of the other man in the capture, unless that is royal.
    fn new_kind(&self, kind: Kind, model: Option<Kind>, is_capturer: bool) -> Kind {
        match self.choices.becomes {
            Becomes::Itself => kind,
            Becomes::Clone => model.unwrap_or(kind),
            Becomes::Chameleon => self.choices.succession.after(kind),
            Becomes::Einstein => Succession::einstein(kind, is_capturer),
            Becomes::ReverseEinstein => Succession::einstein(kind, !is_capturer),
        }
    }

    /// What victims are reborn as, if not as themselves.
    pub fn changes(&self, wiring: &Wiring) -> Option<Law> {
        let kinds = &(self.choices.becomes != Becomes::Itself).then(|| wiring.kinds())?;
        let change = |capturer: Kind, victim: Kind| {
            ([capturer, victim], self.new_kind(victim, (capturer != Kind::KING).then_some(capturer), false))
        };
        let all = kinds.iter().flat_map(|&capturer| kinds.iter().map(move |&victim| change(capturer, victim)));
        Some(Law::VictimsChange(all.collect()))
    }

    /// Whether [`Rebirth::detours`] can tell all that a rebirth does.
    pub fn is_charted(&self) -> bool {
        let choices = &self.choices;
        let is_fixed = choices.square.goes_by_place() || choices.square == Square::Diagram;
        let goes_by_himself = !choices.couscous && choices.becomes != Becomes::Clone;
        is_fixed && goes_by_himself && self.only_adds_the_man()
    }

    /// Whether a rebirth comes with the capture, needs an empty cell, and leaves the man with his side.
    pub fn only_adds_the_man(&self) -> bool {
        let choices = &self.choices;
        let spares_others = matches!(choices.if_occupied, IfOccupied::NoRebirth | IfOccupied::NoCapture);
        spares_others && choices.timing == Timing::Capture && !choices.turncoat
    }

    /// Where and as what a man may be reborn, whichever of his kind he is.
    pub fn detours(&self, book: &Rulebook, at: Incident) -> Vec<(Kind, Cell)> {
        let is_capturer = at.event == Event::Captures;
        let man = Piece::new(self.new_kind(at.kind, None, is_capturer), at.side);
        if !self.choices.concerns(if at.kind == Kind::KING { man.with(Attrs::ROYAL) } else { man }) {
            return Vec::new();
        }
        let squares = self.subjects(book, at, man).filter_map(|subject| self.fixed_square(book, subject));
        squares.map(|square| (man.kind, square)).collect()
    }

    /// The subjects that may decide the square of a man who is reborn as `man`.
    fn subjects(&self, book: &Rulebook, at: Incident, man: Piece) -> impl Iterator<Item = Subject> {
        let keeps_kinds = self.choices.becomes == Becomes::Itself && book.has_one_effect();
        let may_be_him = |other: &Piece| !keeps_kinds || other.kind == at.kind || book.army.is_pawn(other.kind);
        let mut men: Vec<Piece> = match self.choices.square {
            Square::Diagram => {
                let own = book.start.side(at.side).into_iter().map(|cell| book.start.man(cell));
                own.filter(may_be_him).map(|other| other.as_kind(man.kind)).collect()
            }
            _ => vec![man],
        };
        men.extend((self.choices.shift == Shift::Frischauf).then(|| man.with(Attrs::FRISCHAUF)));
        // A victim that is captured en passant stands up to two cells behind his capturer, who may be no pawn any more.
        let (board, back) = (book.board(), if at.side == Side::White { -1 } else { 1 });
        let behind = move |steps: i8| board.step(at.cell, Step::new(0, back * steps));
        let was_pawn = at.kind == Kind::PAWN || book.promotes(Kind::PAWN, at.side, at.cell) || !book.has_one_effect();
        let is_passed = |steps: i8| behind(-steps).is_some_and(|start| book.army.stride(!at.side, start) > steps as u8);
        let may_pass = at.event == Event::Captures && was_pawn && (is_passed(1) || is_passed(2));
        let cells = (0..=if may_pass { 2 } else { 0 }).filter_map(behind);
        cells.flat_map(move |cell| men.clone().into_iter().map(move |man| Subject { man, side: at.side, cell }))
    }

    /// The man as it would be reborn, and who decides its square; `None` if the rule does not concern it.
    pub fn prospect(&self, candidate: &Candidate) -> Option<(Piece, Subject)> {
        self.prospect_by(candidate, candidate.other.filter(|_| self.choices.couscous))
    }

    /// The same, where the square is that of `opponent`, or else the man's own.
    pub fn prospect_by(&self, candidate: &Candidate, opponent: Option<Piece>) -> Option<(Piece, Subject)> {
        let model = candidate.other.filter(|other| !other.is_royal()).map(|other| other.kind);
        let kind = self.new_kind(candidate.man.kind, model, candidate.standing.is_some());
        let (reborn, cell) = (candidate.man.as_kind(kind), candidate.capture_square);
        let subject = match opponent {
            Some(man) => Subject { man, side: !candidate.side, cell },
            None => Subject { man: reborn, side: candidate.side, cell },
        };
        self.choices.concerns(reborn.as_kind(subject.man.kind)).then_some((reborn, subject))
    }

    /// Carries out the rebirth. A capturer that is lost is still on the board.
    pub fn revive(&self, play: &mut Play, candidate: &Candidate, (reborn, subject): (Piece, Subject)) -> Fate {
        let choices = &self.choices;
        if choices.square == Square::Cage {
            return self.revive_in_cage(play, candidate, reborn);
        }
        if choices.square == Square::Anywhere && choices.if_occupied != IfOccupied::NoCapture && play.choose(2) == 0 {
            return Fate::Lost;
        }
        let victims = if candidate.standing.is_some() { !candidate.side } else { candidate.side };
        match self.square(play, subject, victims).filter(|&cell| !play.referee.position.holes().contains(cell)) {
            Some(square) => self.revive_on(play, candidate, reborn, square, |_| true),
            None => self.missed(),
        }
    }

    /// The fate of a man that cannot have its square.
    fn missed(&self) -> Fate {
        let chosen = matches!(self.choices.square, Square::Anywhere | Square::TakeAndMake);
        if self.choices.if_occupied == IfOccupied::NoCapture || chosen { Fate::Barred } else { Fate::Lost }
    }

    /// Carries out the rebirth on a square, where the man must pass a test.
    pub fn revive_on(
        &self,
        play: &mut Play,
        candidate: &Candidate,
        reborn: Piece,
        square: Cell,
        suits: impl FnOnce(&mut Play) -> bool,
    ) -> Fate {
        let choices = &self.choices;
        if choices.needs_contact
            && !super::super::geometry::touches_across_grid(play.referee.book, square, play.referee.position.filled())
        {
            return Fate::Lost;
        }
        if choices.cheylan && candidate.standing == Some(square) {
            return Fate::Barred;
        }
        let (side, position) = (play.side, play.position());
        let occupant = position.at(square).filter(|_| candidate.standing != Some(square));
        match (occupant, choices.if_occupied) {
            (None, _) => {}
            (Some(_), IfOccupied::NoRebirth | IfOccupied::NoCapture) => return self.missed(),
            (Some(man), IfOccupied::Assassinate) if man.is_royal() && man.owner.includes(side) => return Fate::Barred,
            (Some(_), IfOccupied::Assassinate) => {
                position.remove(square, Reason::Silent);
            }
            (Some(_), IfOccupied::LandAbove) => {
                let man = position.remove(square, Reason::Silent);
                position.bury(square, man);
            }
            (Some(_), IfOccupied::LandBelow) => {
                position.remove(square, Reason::Cover);
            }
        }
        if !self.place(play, candidate, reborn, square) || !suits(play) {
            return Fate::Barred;
        }
        if let Some(occupant) = occupant.filter(|_| choices.if_occupied == IfOccupied::LandBelow) {
            let man = play.position().remove(square, Reason::Cover);
            play.position().bury(square, man);
            play.position().add(square, occupant, Reason::Cover);
        }
        if candidate.standing.is_none() {
            play.reborn = Some((candidate.capture_square, square, candidate.side));
        }
        Fate::Reborn
    }

    fn place(&self, play: &mut Play, candidate: &Candidate, reborn: Piece, square: Cell) -> bool {
        match candidate.standing {
            Some(cell) => {
                play.position().shift(cell, square, Reason::Rebirth);
                play.transform(square, reborn.kind, Reason::Rebirth);
            }
            None => play.position().add(square, reborn, Reason::Rebirth),
        }
        let placed = play.promote(square, candidate.side);
        if self.choices.turncoat && play.position().at(square).is_some() {
            play.position().recolour(square, Reason::Transform);
        }
        placed
    }

    /// Brings up the men whose covers have left: a volcano gives up the earliest, a parachute the latest.
    pub fn uncover(&self, position: &mut Position) {
        position.raise_uncovered(self.choices.if_occupied != IfOccupied::LandBelow);
    }
}
