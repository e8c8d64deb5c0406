//! Lists play against a defence: keys, tries, threats and the variations worth reading.

use super::{Choice, Lister, replies};
use crate::board::Cell;
use crate::game::Game;
use crate::piece::Kind;
use crate::position::{Change, Reason, Record};
use crate::search::Hint;
use crate::search::moves::{Wanted, Way};
use crate::search::prove::Duty;
use crate::search::stage::{Arrival, Stage};
use crate::solution::{Layout, Mark, Sequel, Step};

impl<'a, G: Game> Lister<'a, G> {
    /// The attacker's quickest wins, and their length.
    pub(super) fn attacks(&mut self, game: &mut G, stage: Stage<'a>) -> Option<(u16, Vec<Step>)> {
        let length = self.search.quickest(game, stage);
        let stage = stage.within(self.known(length)??);
        let choices = self.good_choices(game, stage);
        let steps = choices
            .iter()
            .filter_map(|choice| self.follow(game, choice, |lister, game| lister.attack(game, stage, choice)));
        Some((stage.left, steps.collect()))
    }

    /// A quickest attack that has just been played. Where both sides can end the play, it may save a half-move.
    fn attack(&mut self, game: &mut G, stage: Stage<'a>, choice: &Choice<G>) -> Option<Step> {
        let needed = if stage.can_last(stage.left - 1) { self.needed(game, stage, choice) } else { stage.left };
        self.step(game, stage.within(needed), choice)
    }

    /// The half-moves that the attacker needs to win, from the move just played on and with that move.
    fn needed(&mut self, game: &mut G, stage: Stage<'a>, choice: &Choice<G>) -> u16 {
        let arrival = choice.arrival();
        let mut shorter = (stage.floor.max(1)..stage.left).filter(|&length| stage.can_last(length));
        shorter
            .find(|&length| {
                let wins = self.search.succeeds(game, stage.within(length).next(arrival));
                self.known(wins) == Some(true)
            })
            .unwrap_or(stage.left)
    }

    /// A first move that has just been played, if it is a key or a try.
    pub(super) fn first_attack(&mut self, game: &mut G, stage: Stage<'a>, choice: &Choice<G>) -> Option<Step> {
        let next = stage.next(choice.arrival());
        let wins = self.search.succeeds(game, next);
        match self.known(wins) {
            Some(true) => self.key(game, stage, choice),
            Some(false) if self.layout == Layout::Tree => self.attempt(game, stage, choice),
            _ => None,
        }
    }

    fn key(&mut self, game: &mut G, stage: Stage<'a>, choice: &Choice<G>) -> Option<Step> {
        let needed = self.needed(game, stage, choice);
        let mut step = Step { mark: Mark::Key, short: needed + 1 < stage.left, ..self.bare_step(game, stage, choice)? };
        let next = stage.within(needed).next(choice.arrival());
        let end = self.search.end_reached(game, next);
        let reaches_goal = self.known(end).flatten().is_some_and(|end| self.search.plan.is_leaf(end.node));
        if reaches_goal || self.request.variations || self.layout == Layout::Lines {
            (step.goals, step.sequel) = match self.outcome(game, next) {
                None if self.breaks_off(&step.sequel) => return None,
                outcome => outcome.unwrap_or_default(),
            };
        }
        self.solutions += 1;
        Some(step)
    }

    /// A first move that fails, if few enough defences refute it.
    fn attempt(&mut self, game: &mut G, stage: Stage<'a>, choice: &Choice<G>) -> Option<Step> {
        let (next, most) = (stage.next(choice.arrival()), self.request.refutations);
        if most == 0 || !next.may_go_on() {
            return None;
        }
        let end = self.search.end_reached(game, next);
        let duty = self.search.duty(game, next);
        if self.known(end)?.is_some() || self.known(duty)? != Duty::Moves {
            return None;
        }
        let admitted = self.search.admit_attack(game, next);
        let defence = self.known(admitted)??;
        let mut count = 0;
        let has_too_many = self.search.any_move(game, defence, Wanted::Promising, |search, game, way| {
            count += usize::from(!search.succeeds(game, defence.next(way.arrival()))?);
            Ok(count > most)
        });
        if self.known(has_too_many)? || count == 0 {
            return None;
        }
        let mut step = Step { mark: Mark::Try, ..self.bare_step(game, stage, choice)? };
        if step.check && count == 1 && !self.request.checking_tries {
            return None;
        }
        let refutations = self.refutations(game, defence);
        if self.request.variations {
            step.sequel = self.variations(game, next, &refutations);
        }
        step.sequel.refutations = refutations;
        Some(step)
    }

    pub(super) fn refutations(&mut self, game: &mut G, stage: Stage<'a>) -> Vec<Step> {
        let choices = self.choices(game, stage, Wanted::All, |search, game, arrival, _| {
            Ok(!search.succeeds(game, stage.next(arrival))?)
        });
        let steps = choices.iter().filter_map(|choice| {
            self.follow(game, choice, |lister, game| {
                let next = stage.next(choice.arrival());
                let mut outcome = super::Outcome::default();
                let too_early = lister.search.end_reached(game, next);
                match lister.known(too_early)? {
                    Some(end) => lister.unfold(game, end.node, &mut outcome),
                    None => outcome.1 = replies(lister.obligations(game, next)),
                }
                let (goals, sequel) = outcome;
                Some(Step { mark: Mark::Refutation, goals, sequel, ..lister.bare_step(game, stage, choice)? })
            })
        });
        steps.collect()
    }

    /// With the defender to move: the threats, and the defences against them. All but the refutations must lose.
    pub(super) fn variations(&mut self, game: &mut G, stage: Stage<'a>, refutations: &[Step]) -> Sequel {
        let admitted = self.search.admit_attack(game, stage);
        let stage = self.known(admitted).flatten().unwrap_or(stage);
        let mut sequel = Sequel::default();
        let threat_length = self.find_threats(game, stage, &mut sequel);
        let mut futile = Vec::new();
        for choice in self.choices(game, stage, Wanted::All, |_, _, _, _| Ok(true)) {
            if refutations.iter().any(|refutation| refutation.record == choice.record) {
                continue;
            }
            let mut is_futile = false;
            let step = self.follow(game, &choice, |lister, game| {
                let next = stage.next(choice.arrival());
                let answer = lister.search.is_futile(game, next);
                is_futile = lister.known(answer)?;
                if is_futile {
                    return None;
                }
                let is_wanted = lister.layout == Layout::Lines || {
                    let threats = threat_length.map(|length| (length, &sequel.threats[..]));
                    lister.is_worth_reading(game, next, threats)?
                };
                is_wanted.then(|| lister.step(game, stage, &choice))?
            });
            sequel.replies.extend(step);
            futile.extend(is_futile.then_some(choice));
        }
        // Futile defences are shown only where the play would otherwise break off without its goal.
        if sequel.replies.is_empty() && refutations.is_empty() {
            let longer = stage.within(stage.left + 2);
            for choice in &futile {
                sequel.replies.extend(self.follow(game, choice, |lister, game| lister.step(game, longer, choice)));
            }
        }
        sequel
    }

    /// With the defender to move in the diagram: the defences that lose. The longest sets the measure for all.
    /// In longer play, those that reach the goal at once are listed only if the defender has no other move.
    pub(super) fn set_variations(&mut self, game: &mut G, stage: Stage<'a>) -> Vec<Step> {
        let losing = self.good_choices(game, stage);
        let lengths = losing
            .iter()
            .filter_map(|choice| self.follow(game, choice, |lister, game| Some(lister.needed(game, stage, choice))));
        let longest = lengths.max().unwrap_or(stage.left);
        let are_immediate = longest == 1 && stage.left > 1 && !self.request.immediate_ends;
        if are_immediate && !self.refutations(game, stage).is_empty() {
            return Vec::new();
        }
        let stage = stage.within(longest);
        let steps = losing.iter().filter_map(|choice| {
            self.follow(game, choice, |lister, game| {
                let is_wanted = lister.is_worth_reading(game, stage.next(choice.arrival()), None)?;
                is_wanted.then(|| lister.step(game, stage, choice))?
            })
        });
        steps.collect()
    }

    /// Fills in the threats or the zugzwang, and returns the length of the threats.
    fn find_threats(&mut self, game: &mut G, stage: Stage<'a>, sequel: &mut Sequel) -> Option<u16> {
        if !self.request.threats || self.layout == Layout::Lines || stage.left < 2 {
            return None;
        }
        let again = stage.next(Arrival::NoMove);
        self.passing(game, |lister, game| {
            let threatens = lister.search.goes_on(game, again);
            sequel.zugzwang = !lister.known(threatens)?;
            let (length, threats) = (!sequel.zugzwang).then(|| lister.attacks(game, again))??;
            sequel.threats = threats;
            sequel.pass = Some(game.record()).filter(|record| !record.changes.is_empty()).map(Box::new);
            Some(length)
        })?
    }

    /// Whether the defence just played is listed. One that ignores the threats or loses faster is not.
    fn is_worth_reading(&mut self, game: &mut G, stage: Stage<'a>, threats: Option<(u16, &[Step])>) -> Option<bool> {
        let end = self.search.end_reached(game, stage);
        if self.known(end)?.is_some() {
            return Some(stage.left == 0 || self.request.immediate_ends);
        }
        if self.is_unwanted_as_short(game, stage) {
            return Some(false);
        }
        let quickest = self.search.quickest(game, stage);
        let quickest = self.known(quickest)??;
        match threats {
            Some((length, threats)) if quickest == length => {
                Some(self.parries_a_threat(game, stage.within(length), threats))
            }
            Some((length, _)) => Some(quickest > length),
            None => Some(true),
        }
    }

    /// Whether short variations are to be left out, and the attacker, who is to move, wins a move early.
    fn is_unwanted_as_short(&mut self, game: &mut G, stage: Stage<'a>) -> bool {
        if self.request.short_variations || stage.left <= 2 {
            return false;
        }
        let sooner = Stage { floor: stage.floor.saturating_sub(2), ..stage.within(stage.left - 2) };
        let wins = self.search.goes_on(game, sooner);
        self.known(wins) == Some(true)
    }

    fn parries_a_threat(&mut self, game: &mut G, stage: Stage<'a>, threats: &[Step]) -> bool {
        let captures_differ = self.request.captures_differ;
        let is_alike = |one: &Record, other: &Record| is_alike(one, other, captures_differ);
        // Every outcome of the threatened moves, and whether it still wins.
        let mut outcomes = Vec::new();
        let cells: Option<Vec<Hint>> = threats.iter().map(|threat| threat.record.from.zip(threat.record.to)).collect();
        let wanted = cells.as_deref().map_or(Wanted::All, Wanted::Hinted);
        let walk = self.search.any_move(game, stage, wanted, |search, game, way| {
            let record = if way == Way::Null { Record::new(!game.turn(), []) } else { game.record() };
            if threats.iter().any(|threat| is_alike(&threat.record, &record)) {
                outcomes.push((record, search.succeeds(game, stage.next(way.arrival()))?));
            }
            Ok(false)
        });
        self.known(walk);
        !threats.iter().all(|threat| {
            let alike = || outcomes.iter().filter(|(record, _)| is_alike(record, &threat.record));
            let twins = threats.iter().filter(|other| is_alike(&other.record, &threat.record));
            // Side effects count only where they are the player's choice.
            let is_choice = alike().count() > 1 || twins.count() > 1;
            alike().any(|(record, wins)| *wins && (!is_choice || effects(record).eq(effects(&threat.record))))
        })
    }
}

/// Whether a move is the same as a threat. It may now capture a man that has come in its way, unless captures
/// differ from steps, but never another one.
fn is_alike(one: &Record, other: &Record, captures_differ: bool) -> bool {
    let victim = |record: &Record| record.changes.iter().find_map(Change::capture).map(|(cell, _)| cell);
    let forfeit = |record: &Record| {
        record.changes.iter().find_map(|change| match *change {
            Change::Removed { cell, why: Reason::Forfeit, .. } => Some(cell),
            _ => None,
        })
    };
    let victims_agree = match (victim(one), victim(other)) {
        (Some(_), None) | (None, Some(_)) => !captures_differ,
        (one, other) => one == other,
    };
    outline(one) == outline(other) && victims_agree && forfeit(one) == forfeit(other)
}

/// Where a move begins, where its first and last legs end, and what it promotes to.
fn outline(record: &Record) -> ([Option<Cell>; 3], Option<Kind>) {
    let promotion = record.changes.iter().find_map(|change| match change {
        Change::Altered { new, why: Reason::Promotion, .. } => Some(new.kind),
        _ => None,
    });
    let last_leg = record.changes.iter().rev().find_map(|change| match *change {
        Change::Moved { to, why: Reason::Move, .. } => Some(to),
        _ => None,
    });
    ([record.from, record.to, last_leg], promotion)
}

/// All that a move does but capture.
fn effects(record: &Record) -> impl Iterator<Item = &Change> {
    record.changes.iter().filter(|change| change.capture().is_none())
}
