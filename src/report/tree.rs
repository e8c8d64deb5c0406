//! A tree of play in words: each move in every notation, with what it does to the board.

use super::algebraic::{self, Letters};
use super::dossier::is_default;
use super::figure::{HOLE, Squares};
use super::notation::Notation;
use super::play;
use super::uci::uci;
use crate::board::{Cell, Cells};
use crate::engine::Engine;
use crate::game::{Flow, Game};
use crate::language::Language;
use crate::piece::Side;
use crate::position::{Change, Position, Reason, Record};
use crate::rule::{self, Rulebook};
use crate::solution::{self, Layout, PhaseKind, Sequel, Step};
use ecow::EcoVec;
use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    SetPlay,
    Play,
    AfterKey,
    Obligation,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Key,
    Try,
    Refutation,
    Obliged,
    Undecidable,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    White,
    Black,
}

/// Play that starts from the diagram.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Phase {
    pub kind: Kind,
    /// A solution is a whole line, not a key.
    pub lines: bool,
    /// The half-moves that the move numbers take for granted: 1 where play opens with `1...`.
    pub skipped: u8,
    /// After the key, the side to move is in check.
    #[serde(default, skip_serializing_if = "is_default")]
    pub check: bool,
    /// There were more lines than memory or time allowed, so only the first are given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flooded: bool,
    #[serde(flatten)]
    pub play: Play,
}

/// What follows a move.
#[derive(Clone, PartialEq, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Play {
    #[serde(default, skip_serializing_if = "is_default")]
    pub zugzwang: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub threats: Vec<Move>,
    #[serde(default, skip_serializing_if = "EcoVec::is_empty")]
    #[cfg_attr(test, schemars(with = "Vec<Move>"))]
    pub replies: EcoVec<Move>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub refutations: Vec<Move>,
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Move {
    /// In Popeye's English notation, without signs.
    #[serde(rename = "move")]
    pub long: String,
    /// As magazines print it, with the sign of a check or of the goal.
    pub algebraic: String,
    pub uci: String,
    pub side: Colour,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mark: Option<Mark>,
    /// The play that it opens meets the stipulation sooner than asked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub short: bool,
    /// The move numbers begin again with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub renumbers: bool,
    /// In a line: it belongs to play against resistance, such as the ending of a help-selfmate.
    #[serde(default, skip_serializing_if = "is_default")]
    pub forced: bool,
    /// What stands afterwards on the squares that it changes; an empty text for nothing.
    pub squares: Squares,
    /// The squares by way of which it goes, as in Mars Circe.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub via: Vec<String>,
    /// The squares on which men are reborn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reborn: Vec<String>,
    #[serde(flatten)]
    pub play: Play,
}

impl Play {
    /// Visits each line of replies, in order.
    pub fn each_line<'a>(&'a self, visit: &mut impl FnMut(&[&'a Move])) {
        self.extend_line(&mut Vec::new(), visit);
    }

    fn extend_line<'a>(&'a self, line: &mut Vec<&'a Move>, visit: &mut impl FnMut(&[&'a Move])) {
        for reply in &self.replies {
            line.push(reply);
            if reply.play.replies.is_empty() {
                visit(line);
            }
            reply.play.extend_line(line, visit);
            line.pop();
        }
    }

    /// The half-moves of the longest play, counting the defence that lets a threat through.
    pub fn length(&self) -> usize {
        let longest = |moves: &[Move], own: usize| moves.iter().map(|mv| own + mv.play.length()).max().unwrap_or(0);
        longest(&self.replies, 1).max(longest(&self.threats, 2))
    }
}

/// Puts solutions into words by playing them again.
pub struct Teller<'a> {
    book: &'a Rulebook,
    letters: Letters,
    /// The replies that have been told, by their address, which lines that meet in one position share.
    told: HashMap<*const Step, EcoVec<Move>>,
}

impl<'a> Teller<'a> {
    pub fn new(book: &'a Rulebook, letters: Letters) -> Teller<'a> {
        Teller { book, letters, told: HashMap::new() }
    }

    pub fn phase(mut self, phase: &solution::Phase) -> Phase {
        let kind = match phase.kind {
            PhaseKind::SetPlay => Kind::SetPlay,
            PhaseKind::Play => Kind::Play,
            PhaseKind::AfterKey => Kind::AfterKey,
            PhaseKind::Obligation => Kind::Obligation,
        };
        let lines = phase.layout == Layout::Lines;
        let play = self.play(&mut Engine::new(self.book), &phase.play, lines);
        Phase { kind, lines, skipped: phase.skipped, check: phase.in_check, flooded: false, play }
    }

    pub fn first_moves(mut self, steps: &[Step], lines: bool) -> Vec<Move> {
        self.moves(&mut Engine::new(self.book), steps, lines)
    }

    fn play(&mut self, game: &mut Engine<'a>, sequel: &Sequel, lines: bool) -> Play {
        Play {
            zugzwang: sequel.zugzwang,
            threats: self.moves(game, &sequel.threats, lines),
            replies: self.replies(game, &sequel.replies, lines),
            refutations: self.moves(game, &sequel.refutations, lines),
        }
    }

    fn replies(&mut self, game: &mut Engine<'a>, steps: &[Step], lines: bool) -> EcoVec<Move> {
        if let Some(moves) = self.told.get(&steps.as_ptr()) {
            return moves.clone();
        }
        let moves = EcoVec::from(self.moves(game, steps, lines));
        self.told.insert(steps.as_ptr(), moves.clone());
        moves
    }

    fn moves(&mut self, game: &mut Engine<'a>, steps: &[Step], lines: bool) -> Vec<Move> {
        let mut moves = Vec::with_capacity(steps.len());
        for steps in steps.chunk_by(|one, other| one.record.side == other.record.side) {
            moves.append(&mut self.moves_of_side(game, steps, lines));
        }
        moves
    }

    fn moves_of_side(&mut self, game: &mut Engine<'a>, steps: &[Step], lines: bool) -> Vec<Move> {
        if game.turn() != steps[0].record.side {
            return game.pass(|game| self.moves_of_side(game, steps, lines));
        }
        let mut moves = Vec::new();
        // What is undecidable here did not keep the search from playing the steps.
        let _ = game.moves(&mut moves);
        steps.iter().map(|step| self.told(game, &moves, step, lines)).collect()
    }

    fn told(&mut self, game: &mut Engine<'a>, moves: &[rule::Move], step: &Step, lines: bool) -> Move {
        let Step { record, sequel, .. } = step;
        let (army, board) = (&self.book.army, self.book.board());
        let mut after = None;
        for &mv in moves {
            if after.is_none()
                && game.cells(mv).is_none_or(|(from, _)| Some(from) == record.from)
                && is_near(game, mv, record)
            {
                let _ = game.play_exposed(mv, |game| {
                    if game.record() == *record {
                        after = Some((self.squares(game.position(), record), self.play(game, sequel, lines)));
                    }
                    Ok(Flow::stop_if(after.is_some()))
                });
            }
        }
        // Only a null move is not among the moves.
        let (squares, play) =
            after.unwrap_or_else(|| (Squares::new(), game.pass(|game| self.play(game, sequel, lines))));
        let arrivals = |reason: Reason| {
            let cells = record.changes.iter().filter_map(move |change| match *change {
                Change::Moved { to: cell, why, .. } | Change::Added { cell, why, .. } if why == reason => Some(cell),
                _ => None,
            });
            cells.map(|cell| board.name(cell)).collect()
        };
        let rivals = rivals(game, moves, record);
        Move {
            long: Notation { army, language: Language::English }.of(record),
            algebraic: algebraic::of(record, rivals, army, self.letters) + &signs(step),
            uci: uci(record, self.book),
            side: if record.side == Side::White { Colour::White } else { Colour::Black },
            mark: mark(step.mark),
            short: step.short,
            renumbers: step.renumbers,
            forced: lines && step.in_battle,
            squares,
            via: arrivals(Reason::Transit),
            reborn: arrivals(Reason::Rebirth),
            play,
        }
    }

    /// What stands on the squares that a move has touched.
    fn squares(&self, position: &Position, record: &Record) -> Squares {
        let touched = record.changes.iter().flat_map(|change| match *change {
            Change::Moved { from, to, .. } | Change::Swapped { from, to, .. } => [Some(from), Some(to)],
            Change::Removed { cell, .. }
            | Change::Added { cell, .. }
            | Change::Altered { cell, .. }
            | Change::Hole(cell) => [Some(cell), None],
            _ => [None, None],
        });
        let content = |cell: Cell| match position.at(cell) {
            Some(man) => super::figure::drawn(man, &self.book.army),
            None if position.holes().contains(cell) => HOLE.to_owned(),
            None => String::new(),
        };
        touched.flatten().map(|cell| (self.book.board().name(cell), content(cell))).collect()
    }
}

/// Whether a move may end where a record does.
fn is_near(game: &Engine, mv: rule::Move, record: &Record) -> bool {
    game.cells(mv).is_none_or(|(_, to)| Some(to) == record.to)
}

/// The cells of the other men of the mover's kind that can move to where it does.
fn rivals(game: &mut Engine, moves: &[rule::Move], record: &Record) -> Cells {
    let look =
        |game: &Engine, cell: Cell| game.position().at(cell).map(|man| (man.kind, man.owner, man.attrs.visible()));
    let Some(own) = record.from else { return Cells::NONE };
    let mut rivals = Cells::NONE;
    for &mv in moves {
        let Some((from, to)) = game.cells(mv) else { continue };
        if from != own
            && Some(to) == record.to
            && look(game, from) == look(game, own)
            && game.play(mv, |_| Ok(Flow::Stop)) != Ok(Flow::Continue)
        {
            rivals.insert(from);
        }
    }
    rivals
}

/// The signs of a check and of the goal. Goals that are written in letters get none.
fn signs(step: &Step) -> String {
    let goals =
        step.goals.iter().copied().filter_map(play::goal_sign).filter(|sign| !sign.contains(char::is_alphabetic));
    let goals: String = goals
        .map(|sign| {
            if sign != "#=" {
                sign
            } else if step.check {
                "#"
            } else {
                "="
            }
        })
        .collect();
    if step.check && !goals.contains(['#', '+']) { format!("+{goals}") } else { goals }
}

fn mark(mark: solution::Mark) -> Option<Mark> {
    match mark {
        solution::Mark::None => None,
        solution::Mark::Key => Some(Mark::Key),
        solution::Mark::Try => Some(Mark::Try),
        solution::Mark::Refutation => Some(Mark::Refutation),
        solution::Mark::Obliged => Some(Mark::Obliged),
        solution::Mark::Undecidable | solution::Mark::PerhapsIllegal => Some(Mark::Undecidable),
    }
}
