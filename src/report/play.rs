//! The tree of play in Popeye's layout.
//!
//! Every move or line of play begins with its own line break, so that a remark such as `threat:` can
//! still be added to the line before.

use std::fmt::Write;

use super::notation::Notation;
use crate::language::Language;
use crate::piece::Side;
use crate::position::Record;
use crate::solution::{Completion, Layout, Mark, Notice, Numbered, Phase, PhaseKind, Sequel, Solution, Step};
use crate::stipulation::Goal;

/// Writes the notices and the play of a twin. The text ends with a line break.
pub fn write(out: &mut String, solution: &Solution, notation: Notation) {
    for &own in &solution.notices {
        *out += notice(own, notation.language);
        out.push('\n');
    }
    let mut writer = Writer { out, notation, has_doubted: false };
    for half in &solution.halves {
        for phase in &half.phases {
            writer.phase(phase);
            writer.out.push('\n');
        }
        if half.phases.is_empty() {
            writer.out.push('\n');
        }
    }
    if solution.completion == Completion::Undecidable && !writer.has_doubted {
        writer.say([
            "Some of the play is undecidable.\n",
            "Une partie du jeu est indecidable.\n",
            "Ein Teil des Spiels ist unentscheidbar.\n",
        ]);
    }
}

/// The line that says that an option does not apply.
pub fn notice(notice: Notice, language: Language) -> &'static str {
    language.pick(match notice {
        Notice::Quodlibet => [
            "Quodlibet not applicable - ignored",
            "Quodlibet pas applicable - ignore",
            "Quodlibet nicht anwendbar - ignoriert",
        ],
        Notice::WhiteToPlay => [
            "WhiteToPlay not applicable - ignored",
            "ApparentSeul pas applicable - ignore",
            "WeissBeginnt nicht anwendbar - ignoriert",
        ],
        Notice::PostKeyPlay => [
            "PostKeyPlay not applicable - ignored",
            "ApresCle pas applicable - ignore",
            "NachSchluessel nicht anwendbar - ignoriert",
        ],
        Notice::GoalIsEnd => [
            "GoalIsEnd not applicable - ignored",
            "ButEstFin pas applicable - ignore",
            "ZielIstEnde nicht anwendbar - ignoriert",
        ],
        Notice::SetPlay => [
            "SetPlay not applicable - ignored",
            "Apparent pas applicable - ignore",
            "Satzspiel nicht anwendbar - ignoriert",
        ],
        Notice::Try => ["try play not applicable", "jeu d'essai pas applicable", "Verfuehrung nicht anwendbar"],
        Notice::Threat => [
            "Option \"Threat\" not applicable or indicated maximum threat length too big",
            "Option \"menace\" pas applicable ou longueur maximale de la menace trop grande",
            "Option \"Drohung\" nicht anwendbar order maximale Laenge der Drohung zu gross",
        ],
        Notice::StopOnShortSolutions => [
            "Option  StopOnShortSolutions  not supported with direct play.",
            "L'option  FinApresSolutionsCourtes  n'est pas soutenu au jeu direct.",
            "Option  StopNachKurzloesungen  nicht unterstuetzt im direkten Spiel.",
        ],
    })
}

/// What follows a move that reaches the goal, where the move does not show it by itself.
pub fn goal_sign(goal: Goal) -> Option<&'static str> {
    use Goal::*;
    let shows = matches!(
        goal,
        Any | Kiss(_) | EnPassant | Castling | Circuit | CircuitByRebirth | Exchange | ExchangeByRebirth
    );
    (!shows).then(|| goal.symbol())
}

/// Whether the sign of the goal stands in for that of a check.
fn implies_check(goal: Goal) -> bool {
    goal == Goal::Check || (goal.is_standstill() && goal != Goal::AutoMate)
}

struct Writer<'a> {
    out: &'a mut String,
    notation: Notation<'a>,
    /// Whether some move has been marked as undecidable.
    has_doubted: bool,
}

impl Writer<'_> {
    fn say(&mut self, wordings: [&str; 3]) {
        *self.out += self.notation.language.pick(wordings);
    }

    fn phase(&mut self, phase: &Phase) {
        let ply = usize::from(phase.skipped) + 1;
        if phase.kind == PhaseKind::AfterKey && phase.layout == Layout::Tree {
            return self.after_key(phase, ply);
        }
        // Short lines come first, and so before any number.
        let is_early = |step: &&Step| step.short && phase.layout == Layout::Lines;
        let mut numbered = phase.numbered.iter().peekable();
        for step in &phase.play.replies {
            while let Some(first) = numbered.next_if(|first| !is_early(&step) && first.record <= step.record) {
                self.numbered(first);
            }
            match phase.layout {
                Layout::Lines => self.lines(step, phase.skipped),
                Layout::Tree => self.tree(step, ply),
            }
            if phase.layout == Layout::Tree && phase.kind == PhaseKind::Play {
                self.out.push('\n');
            }
        }
        numbered.for_each(|first| self.numbered(first));
        phase.play.refutations.iter().for_each(|step| self.refutation_of_key(step, ply));
    }

    fn numbered(&mut self, first: &Numbered) {
        let _ = write!(self.out, "\n{:3}  (", first.number);
        self.record(&first.record);
        *self.out += if first.check { " + )" } else { " )" };
    }

    fn record(&mut self, record: &Record) {
        if record.to.is_none() && record.changes.is_empty() {
            *self.out += " ...";
        } else {
            *self.out += &self.notation.of(record);
        }
    }

    /// A move with its signs, among them those of these goals.
    fn step(&mut self, step: &Step, goals: &[Goal]) {
        self.record(&step.record);
        if step.check && !goals.iter().copied().any(implies_check) {
            *self.out += " +";
        }
        for sign in goals.iter().copied().filter_map(goal_sign) {
            let _ = write!(self.out, " {sign}");
        }
    }

    fn after_key(&mut self, phase: &Phase, ply: usize) {
        let Sequel { replies, refutations, .. } = &phase.play;
        if phase.in_check {
            *self.out += " +";
        } else if phase.play.zugzwang || !phase.play.threats.is_empty() {
            self.out.push('\n');
        }
        self.threats(&phase.play, ply);
        let mut defences: Vec<&Step> = replies.iter().chain(refutations).collect();
        defences.sort_by_key(|step| &step.record);
        for step in defences {
            if step.mark == Mark::Refutation {
                self.refutation_of_key(step, ply);
            } else {
                self.tree(step, ply);
            }
        }
    }

    fn refutation_of_key(&mut self, step: &Step, ply: usize) {
        self.numbered_step(step, ply);
        let _ = write!(self.out, "\n{:1$}", "", 4 * ply);
        self.say(["refutes.", "Refute.", "Widerlegt."]);
    }

    /// A move on a line of its own, indented by its ply, which is 1 for a key.
    fn numbered_step(&mut self, step: &Step, ply: usize) {
        let (indent, dots) = ((4 * ply - 4).max(1), if ply % 2 == 1 { "." } else { "..." });
        let _ = write!(self.out, "\n{:indent$}{:3}{dots}", "", ply.div_ceil(2));
        self.step(step, &step.goals);
    }

    fn tree(&mut self, step: &Step, ply: usize) {
        self.numbered_step(step, ply);
        self.mark(step.mark);
        self.sequel(&step.sequel, ply + 1);
    }

    fn sequel(&mut self, sequel: &Sequel, ply: usize) {
        self.threats(sequel, ply);
        sequel.replies.iter().for_each(|reply| self.tree(reply, ply));
        if !sequel.refutations.is_empty() {
            self.say(["\n    but", "\n    mais", "\n    Aber"]);
        }
        sequel.refutations.iter().for_each(|refutation| self.tree(refutation, ply));
    }

    fn threats(&mut self, sequel: &Sequel, ply: usize) {
        if sequel.zugzwang {
            self.say([" zugzwang.", " blocus.", " Zugzwang."]);
        } else if !sequel.threats.is_empty() {
            self.say([" threat:", " menace:", " Drohung:"]);
            self.out.extend(sequel.pass.iter().map(|pass| self.notation.of(pass).replace(" ...", "")));
        }
        sequel.threats.iter().for_each(|threat| self.tree(threat, ply + 1));
    }

    /// The lines that begin with a move.
    fn lines(&mut self, first: &Step, skipped: u8) {
        let (side, start) = (first.record.side, self.out.len());
        let (opening, number, leader) = match skipped {
            0 => ("\n", 1, side),
            1 => ("\n  1...", 2, !side),
            _ => ("\n  1...  ...", 2, side),
        };
        *self.out += opening;
        self.go_on(start, first, number, leader);
    }

    /// Goes on with the line that is written from `start` on. The `leader`'s next move bears the `number`.
    fn go_on(&mut self, start: usize, step: &Step, mut number: usize, leader: Side) {
        if step.record.side == leader {
            let _ = write!(self.out, "{number:3}.");
            number += 1;
        }
        if step.sequel.replies.is_empty() {
            // A line comes once for each goal that its last move reaches.
            let goals = step.goals.chunks(1).chain(step.goals.is_empty().then_some(&[][..]));
            return self.fork(start, goals, |writer, _, goal| {
                writer.step(step, goal);
                if !matches!(step.mark, Mark::Key | Mark::Try | Mark::Refutation) {
                    writer.mark(step.mark);
                }
            });
        }
        self.step(step, &[]);
        self.out.push(' ');
        self.fork(start, step.sequel.replies.iter(), |writer, start, reply| {
            let (number, leader) = if reply.renumbers { (1, reply.record.side) } else { (number, leader) };
            writer.go_on(start, reply, number, leader);
        });
    }

    /// Ends the line that is written from `start` on in each of some ways, with a copy of it for all but the first.
    fn fork<T>(&mut self, start: usize, ways: impl Iterator<Item = T>, end: impl Fn(&mut Self, usize, T)) {
        let beginning = start..self.out.len();
        for (index, way) in ways.enumerate() {
            if index > 0 {
                self.out.extend_from_within(beginning.clone());
            }
            end(self, self.out.len() - beginning.len(), way);
        }
    }

    fn mark(&mut self, mark: Mark) {
        self.has_doubted |= matches!(mark, Mark::Undecidable | Mark::PerhapsIllegal);
        self.say(match mark {
            Mark::None => [""; 3],
            Mark::Key | Mark::Refutation => [" !"; 3],
            Mark::Try => [" ?"; 3],
            Mark::Obliged => [" ?!?"; 3],
            Mark::Undecidable => [
                " Can't decide whether this move is refuted",
                " On ne peut pas decider si ce coup est refute",
                " Kann nicht entscheiden, ob dieser Zug widerlegt wird",
            ],
            Mark::PerhapsIllegal => [
                " cannot decide if this move is legal or not.",
                " on ne peut pas decider si ce coup est legal.",
                " kann nicht entscheiden, ob dieser Zug legal ist.",
            ],
        });
    }
}
