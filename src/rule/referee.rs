//! A position together with the rules that judge it.

use super::{Guard, Move, Outcome, Rulebook, Tape};
use crate::board::{Board, Cell, Cells};
use crate::piece::Side;
use crate::position::{Answer, Deadline, Halt, Position, Record};

/// How deeply rules may nest questions that could go on for ever.
const MAX_NESTING: usize = 48;

/// How many such questions may be asked inside one.
const MAX_NESTED: u32 = 100_000;

/// Tells a rule that it is already asking one of its questions; see [`Referee::latched`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Latch(u64);

impl Latch {
    /// Held by the referee while it plays an observation out.
    pub const TRIAL: Latch = Latch(1);

    /// For rules that generate moves or seek attackers in order to judge a sight, and must not set each other off.
    pub const SHARED: Latch = Latch(2);

    /// Held by the referee while it seeks a way out of check in order to tell mate.
    pub const MATE_TEST: Latch = Latch(4);

    /// Held by the referee while it seeks any legal move, to tell mate or stalemate.
    pub const MOBILITY_TEST: Latch = Latch(8);

    /// Held by the referee while it generates moves only to find a check among the captures.
    pub const CAPTURE_TEST: Latch = Latch(16);

    pub(super) fn nth(number: u8) -> Latch {
        Latch(32 << (number % 59))
    }
}

/// Answers questions about a position, for the search and for rules.
#[derive(Clone)]
pub struct Referee<'a> {
    pub book: &'a Rulebook,
    pub position: Position,
    /// The men about which a rule is already asking; see [`Referee::unless_asking`].
    asking: Cells,
    latches: u64,
    /// The keys of the positions in which the open nested questions were asked, and how many there have been.
    nesting: Vec<u128>,
    nested: u32,
    undecidable: bool,
    /// Without it, a question is answered however long that takes.
    pub deadline: Option<Deadline<'a>>,
    spare_lists: Vec<Vec<Move>>,
}

impl<'a> Referee<'a> {
    /// The referee at the start of play.
    pub fn new(book: &'a Rulebook) -> Referee<'a> {
        let position = book.start.clone();
        Referee {
            book,
            position,
            asking: Cells::NONE,
            latches: 0,
            nesting: Vec::new(),
            nested: 0,
            undecidable: false,
            deadline: None,
            spare_lists: Vec::new(),
        }
    }

    #[inline]
    pub fn board(&self) -> &'a Board {
        self.book.board()
    }

    /// Asks a question that may change the position, and takes the changes back.
    #[inline]
    pub fn supposing<T>(&mut self, ask: impl FnOnce(&mut Self) -> T) -> T {
        let (mark, book) = (self.position.mark(), self.book);
        let answer = ask(self);
        self.position.undo(&mark);
        self.book = book;
        answer
    }

    /// Asks a question with `side` to move.
    pub fn with_turn<T>(&mut self, side: Side, ask: impl FnOnce(&mut Self) -> T) -> T {
        self.supposing(|referee| {
            if referee.position.turn() != side {
                referee.sit_out();
            }
            ask(referee)
        })
    }

    /// Lends an empty list, so that a node need not allocate.
    #[inline]
    pub fn with_list<T>(&mut self, work: impl FnOnce(&mut Self, &mut Vec<Move>) -> T) -> T {
        let mut list = self.spare_lists.pop().unwrap_or_default();
        let answer = work(self, &mut list);
        list.clear();
        self.spare_lists.push(list);
        answer
    }

    /// Asks a question that may lead back to itself. It is undecidable if it does, or goes on too long.
    pub fn nested(&mut self, ask: impl FnOnce(&mut Self) -> bool) -> bool {
        let key = self.position.key();
        self.nested = if self.nesting.is_empty() { 0 } else { self.nested + 1 };
        // Two different questions may be open about one position, so only its third coming is a circle.
        let comings = self.nesting.iter().filter(|&&other| other == key).count();
        self.undecidable |= comings >= 2 || self.nesting.len() == MAX_NESTING || self.nested > MAX_NESTED;
        if self.undecidable {
            return false;
        }
        self.nesting.push(key);
        let answer = ask(self);
        self.nesting.pop();
        answer
    }

    /// The answer to a question, unless it is undecidable. That does not yet make the question at hand so.
    #[inline]
    pub fn surely(&mut self, ask: impl FnOnce(&mut Self) -> bool) -> Option<bool> {
        let before = std::mem::take(&mut self.undecidable);
        let answer = ask(self);
        (!std::mem::replace(&mut self.undecidable, before)).then_some(answer)
    }

    /// Asks about the man on `cell`, or answers no if that would close a circle of such questions.
    pub fn unless_asking(&mut self, cell: Cell, ask: impl FnOnce(&mut Self) -> bool) -> bool {
        !self.asking.contains(cell) && !self.is_late() && self.while_asking(cell, ask)
    }

    /// Asks a question within which none is asked about the man on `cell`.
    pub fn while_asking<T>(&mut self, cell: Cell, ask: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.asking;
        self.asking.insert(cell);
        let answer = ask(self);
        self.asking = before;
        answer
    }

    /// Asks a question with the latch held, or gives no answer if it is held already.
    pub fn latched<T>(&mut self, latch: Latch, ask: impl FnOnce(&mut Self) -> T) -> Option<T> {
        (!self.holds(latch)).then(|| self.holding(latch, ask))
    }

    #[inline]
    pub(super) fn holding<T>(&mut self, latch: Latch, ask: impl FnOnce(&mut Self) -> T) -> T {
        self.with_latches(self.latches | latch.0, ask)
    }

    pub(super) fn releasing<T>(&mut self, latch: Latch, ask: impl FnOnce(&mut Self) -> T) -> T {
        self.with_latches(self.latches & !latch.0, ask)
    }

    #[inline]
    fn with_latches<T>(&mut self, latches: u64, ask: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.latches, latches);
        let answer = ask(self);
        self.latches = before;
        answer
    }

    pub fn holds(&self, latch: Latch) -> bool {
        self.latches & latch.0 != 0
    }

    /// Asks a question about the position before the move being played, or just played.
    pub fn before_last_move<T>(&mut self, ask: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.position.before_last_move();
        let now = std::mem::replace(&mut self.position, before);
        let answer = ask(self);
        self.position = now;
        answer
    }

    /// Makes the question at hand undecidable.
    pub fn give_up(&mut self) {
        self.undecidable = true;
    }

    /// Whether the question at hand is undecidable already.
    pub(super) fn is_in_doubt(&self) -> bool {
        self.undecidable
    }

    /// Whether the time is up. A question that can take long should then give any answer, as none is handed out.
    #[inline]
    pub fn is_late(&mut self) -> bool {
        self.deadline.as_mut().is_some_and(Deadline::has_passed)
    }

    /// Hands out an answer, unless it rests on a question that had none, or on an outcome that was not tried.
    #[inline]
    pub fn decided<T>(&mut self, answer: T) -> Answer<T> {
        match std::mem::take(&mut self.undecidable) {
            _ if self.is_late() => Err(Halt::Interrupted),
            true => Err(Halt::Undecidable),
            false => Ok(answer),
        }
    }

    /// Gives the turn to the other side, which finds its last move remembered.
    pub fn sit_out(&mut self) {
        self.position.begin_move();
        self.position.set_turn(!self.position.turn());
    }

    /// Makes a move that changes nothing.
    pub fn pass(&mut self) {
        self.sit_out();
        self.position.set_passage(None);
        let book = self.book;
        book.hooks.passes.iter().for_each(|&rule| book.rule(rule).passed(self));
        self.book = self.tick();
    }

    /// Whether some outcome of a move of the side to move passes a test.
    #[inline]
    pub fn any_outcome(&mut self, mv: &Move, guard: Guard, mut test: impl FnMut(&mut Self) -> bool) -> bool {
        let (mut tape, book, plies) = (Tape::default(), self.book, self.position.plies());
        loop {
            let passes = self.apply(mv, &mut tape, guard) && test(self);
            debug_assert_eq!(self.position.plies(), plies + 1, "a test has left a move standing");
            self.position.take_back();
            self.book = book;
            if passes {
                return true;
            }
            if !tape.advance() {
                return false;
            }
        }
    }

    pub fn is_legal(&mut self, mv: &Move) -> bool {
        self.any_outcome(mv, Guard::Safe, |_| true)
    }

    /// Whether the side to move has a legal move. Royal men go first, since they parry most checks.
    pub fn can_move(&mut self) -> bool {
        self.holding(Latch::MOBILITY_TEST, Self::finds_move)
    }

    /// One move that is surely legal settles the question, however many are undecidable.
    fn finds_move(&mut self) -> bool {
        let (side, mut doubt) = (self.position.turn(), false);
        let mut any_legal = |referee: &mut Self, moves: &mut Vec<Move>| {
            moves.drain(..).any(|mv| {
                let legal = referee.surely(|referee| referee.is_legal(&mv));
                doubt |= legal.is_none();
                legal == Some(true)
            })
        };
        let found = self.with_list(|referee, moves| {
            let selects = referee.book.selection_may_empty;
            if selects && !referee.book.selects_singly(side) {
                referee.generate(moves);
                return any_legal(referee, moves);
            }
            let mut any_selected = |referee: &mut Self, moves: &mut Vec<Move>| {
                if selects {
                    referee.select(moves, 0);
                }
                any_legal(referee, moves)
            };
            let mut any_of = |referee: &mut Self, men: Cells, moves: &mut Vec<Move>| {
                men.into_iter().any(|cell| {
                    referee.moves_of(side, cell, moves);
                    any_selected(referee, moves)
                })
            };
            let royals = referee.position.royals(side);
            if any_of(referee, royals, moves) {
                return true;
            }
            if referee.book.selects_singly(side) && referee.generate_parries(moves) {
                // The royals' moves come again, so they go last.
                moves.sort_by_key(|mv| royals.contains(mv.from));
            } else if any_of(referee, referee.position.side(side) - royals, moves) {
                return true;
            } else {
                referee.extra_moves(side, moves);
            }
            any_selected(referee, moves)
        });
        self.undecidable |= doubt && !found;
        found
    }

    /// Whether the side to move is mated, or else whether it is stalemated.
    pub fn has_ended(&mut self, mate: bool) -> bool {
        let book = self.book;
        let overruled = self.holding(if mate { Latch::MATE_TEST } else { Latch::default() }, |referee| {
            book.hooks.endings.iter().find_map(|&rule| book.rule(rule).ending(referee, mate))
        });
        overruled.unwrap_or_else(|| {
            self.in_check(self.position.turn()) == mate && !if mate { self.can_parry() } else { self.can_move() }
        })
    }

    /// Mate where both kings may be in check: a side is not mated if it can get out by taking the other king.
    pub fn is_mated_outright(&mut self, side: Side) -> bool {
        let takes_king = |referee: &mut Self, moves: &mut Vec<Move>| {
            // A rule that only prefers some moves to others has no legal one to prefer.
            referee.generate_unselected(side, moves);
            if referee.book.selection_may_empty {
                referee.select(moves, 0);
            }
            let royals = referee.position.royals(!side) - referee.position.royals(side);
            let mut regicides = moves.iter().filter(|mv| mv.victim.is_some_and(|cell| royals.contains(cell)));
            regicides.any(|mv| referee.any_outcome(mv, Guard::Regicide, |after| !after.in_check(side)))
        };
        self.with_turn(side, |referee| {
            referee.has_ended(true)
                && (referee.book.royals_spared
                    || !referee.holding(Latch::MATE_TEST, |referee| referee.with_list(takes_king)))
        })
    }

    /// Whether both sides are mated.
    pub fn is_double_mate(&mut self) -> bool {
        let waiting = self.position.turn();
        self.in_check(!waiting) && self.is_mated_outright(waiting) && self.is_mated_outright(!waiting)
    }

    /// How the game has ended by some rule's [`super::Rule::outcome`].
    pub fn outcome(&mut self) -> Option<Outcome> {
        let book = self.book;
        book.hooks.outcomes.iter().find_map(|&rule| book.rule(rule).outcome(self))
    }

    /// [`Referee::can_move`], asked in order to tell mate.
    pub fn can_parry(&mut self) -> bool {
        self.holding(Latch::MATE_TEST, Self::can_move)
    }

    /// The move just played.
    pub fn record(&self) -> Record {
        Record::new(!self.position.turn(), self.position.last_move().iter().copied())
    }
}
