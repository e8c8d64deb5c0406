//! Popeye's page around the play: headings, diagram, captions, twin labels and the closing line.

use super::diagram::Scene;
use super::label::{self, Posed};
use super::play;
use super::text::inert;
use crate::board::{Board, Cell};
use crate::language::{Group, Language};
use crate::piece::{Attrs, Kind, Owner, Piece};
use crate::problem::{Men, Options, Problem, Twin};
use crate::solution::{Completion, Notice};
use std::fmt::Write;
use std::time::Duration;

/// All that comes before the first twin.
pub fn opening(problem: &Problem, posed: &Posed, notices: &[Notice], scene: &Scene) -> String {
    let (language, twin) = (problem.language, posed.twin);
    let mut out = remarks(&problem.remarks);
    let buried = language.pick([
        "already occupied - old piece goes to the underworld.",
        "deja occupee - piece ancienne va dans l'au-dela.",
        "ist bereits besetzt - alter Stein geht in die Unterwelt.",
    ]);
    for &(cell, _) in &twin.underworld {
        let _ = writeln!(out, "{} {buried}", twin.army.board().name(cell));
    }
    out += &self::notices(notices, language);
    if !twin.options.no_board {
        Page { out: &mut out, board: twin.army.board(), language }.diagram(problem, posed, scene);
    }
    if problem.zeroposition.is_some() {
        let _ = write!(out, "\n{}\n\n", Group::Command.spell("zeroposition", language));
    }
    out
}

fn remarks(remarks: &[String]) -> String {
    remarks.iter().map(|remark| format!("{}\n", inert(remark))).collect()
}

fn notices(notices: &[Notice], language: Language) -> String {
    notices.iter().map(|&notice| format!("{}\n", play::notice(notice, language))).collect()
}

/// What comes before the play of a part: nothing, where the problem has no twins.
pub fn twin_heading(problem: &Problem, index: usize, posed: &Posed, notices: &[Notice]) -> String {
    let Some(letter) = problem.letter(index) else { return String::new() };
    let part = &problem.parts[index];
    let changes: String =
        label::changes(part, posed, problem.language).iter().map(|change| format!("{change}  ")).collect();
    let plus = if part.continued { "+" } else { "" };
    format!("{}{}\n{plus}{letter}) {changes}\n", remarks(&part.remarks), self::notices(notices, problem.language))
}

/// The last line of a problem. `completion` is `None` where no twin could be solved.
pub fn closing(completion: Option<Completion>, time: Option<Duration>, language: Language) -> String {
    let words = language.pick(match completion {
        Some(Completion::Finished | Completion::Undecidable) => {
            ["solution finished.", "solution terminee.", "Loesung beendet."]
        }
        Some(Completion::Partial | Completion::Flooded) => {
            ["Partial solution", "solution partielle", "Partielle Loesung"]
        }
        Some(Completion::Interrupted) => ["solving interrupted.", "solution interrompue.", "Bearbeitung abgebrochen."],
        None => ["problem ignored", "probleme ignoree", "Problem uebersprungen"],
    });
    let time = completion
        .and(time)
        .map(|time| format!(" {} = {}", language.pick(["Time", "Temps", "Zeit"]), clock_time(time)));
    format!("\n{words}{}\n\n\n", time.unwrap_or_default())
}

fn clock_time(time: Duration) -> String {
    let (seconds, thousandths) = (time.as_secs(), time.subsec_millis());
    match seconds {
        0..60 => format!("{seconds}.{thousandths:03} s"),
        60..3600 => format!("{}:{:02}.{thousandths:03} m:s", seconds / 60, seconds % 60),
        _ => format!("{}:{:02}:{:02} h:m:s", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

/// How many men each side has, such as `5 + 7 + 1n`.
pub fn census(men: &[(Cell, Piece)], invisible: u8, language: Language) -> String {
    let count = |owner| men.iter().filter(|(_, man)| man.owner == owner).count();
    let mut text = format!("{} + {}", count(Owner::White), count(Owner::Black));
    // Popeye has room for one of the two counts.
    if count(Owner::Neutral) > 0 && invisible == 0 {
        let _ = write!(text, " + {}n", count(Owner::Neutral));
    }
    if invisible > 0 {
        let _ = write!(text, " + {invisible} {}", Group::Colour.spell("TI", language));
    }
    text
}

/// What the options that narrow a search add to the stipulation, such as `/1` for `Threat 1`.
fn restrictions(options: &Options) -> String {
    let mut text = match (options.threat, options.max_flight_squares) {
        (None, None) => String::new(),
        (Some(threat), None) => format!("/{threat}"),
        (threat, Some(flights)) => format!("/{}/{flights}", threat.map(|moves| moves.to_string()).unwrap_or_default()),
    };
    if let Some((budget, length)) = options.non_trivial {
        let _ = write!(text, ";{},{length}", budget.cast_signed());
    }
    text
}

/// A line for each attribute that a problem gives to some man, with the squares of those among `men`.
pub fn attribute_captions(twin: &Twin, men: &Men, language: Language) -> Vec<String> {
    let alice = Attrs::ALICE_A | Attrs::ALICE_B;
    let all = || twin.men.iter().chain(twin.start.iter().flatten());
    let through_the_glass =
        all().any(|(_, man)| man.is(alice)) || twin.conditions.iter().any(|c| c.name == "AliceChess");
    let shown = |man: &Piece| {
        let by_nature = if man.kind == Kind::KING { Attrs::ROYAL } else { Attrs::NONE };
        let by_default = if through_the_glass && !man.is(alice) { Attrs::ALICE_A } else { Attrs::NONE };
        (man.attrs | by_default) - by_nature
    };
    let present =
        all().fold(if through_the_glass { alice } else { Attrs::NONE }, |present, (_, man)| present | shown(man));
    let board = twin.army.board();
    let mut men = men.clone();
    men.sort_by_key(|&(cell, _)| (-board.rank(cell), board.file(cell)));
    let caption = |name: &'static str| {
        let bearers =
            men.iter().filter(|(_, man)| Attrs::named(name).is_some_and(|attribute| shown(man).meets(attribute)));
        bearers
            .fold(Group::Attribute.spell(name, language).to_owned(), |text, &(cell, _)| text + " " + &board.name(cell))
    };
    present.names().map(caption).collect()
}

/// A line for each option that is part of what a problem asks.
pub fn option_captions(twin: &Twin, language: Language) -> Vec<String> {
    let (options, board) = (&twin.options, twin.army.board());
    let mut pairs = options.castling_mutually_exclusive.clone();
    pairs.sort();
    pairs.dedup();
    let pairs: String =
        pairs.iter().map(|&(white, black)| format!(" {}{}", board.name(white), board.name(black))).collect();
    let captions = [
        ("CastlingMutuallyExclusive", !pairs.is_empty(), pairs.as_str()),
        ("Duplex", options.duplex, ""),
        ("HalfDuplex", options.half_duplex, ""),
        ("Quodlibet", options.quodlibet, ""),
    ];
    let set = captions.into_iter().filter(|&(_, set, _)| set);
    set.map(|(name, _, more)| format!("{}{more}", Group::Option.spell(name, language))).collect()
}

struct Page<'a> {
    out: &'a mut String,
    board: &'a Board,
    language: Language,
}

impl Page<'_> {
    fn width(&self) -> usize {
        4 * self.board.files() as usize + 5
    }

    fn centre(&mut self, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        for line in lines {
            let line = inert(line.as_ref());
            let indent = self.width().saturating_sub(line.chars().count()) / 2;
            let _ = writeln!(self.out, "{:indent$}{line}", "");
        }
    }

    /// A board with a line beneath it that has text on its left and on its right.
    fn board(&mut self, drawing: &str, left: &str, right: &str) {
        let room = self.width().saturating_sub(4 + left.len());
        let _ = writeln!(self.out, "\n{drawing}  {left}{right:>room$}");
    }

    fn diagram(&mut self, problem: &Problem, posed: &Posed, scene: &Scene) {
        let (twin, language) = (posed.twin, self.language);
        self.out.push('\n');
        self.centre(problem.headings.lines());
        if let (Some(start), Some(given)) = (&scene.start, &twin.start) {
            self.board(&scene.draw(start, &scene.scenery.imitators, language), "", &census(start, 0, language));
            self.centre(attribute_captions(twin, given, language));
            let starter = posed.stipulation.starter();
            let starter = if twin.options.half_duplex { !starter } else { starter };
            self.out.push('\n');
            self.centre([format!("=> ({} ->)", label::side(starter, language))]);
            self.out.push('\n');
        }
        let asked = label::stipulation(&posed.stipulation, language) + &restrictions(&twin.options);
        self.board(
            &scene.draw(&scene.men, &scene.imitators, language),
            &asked,
            &census(&scene.men, twin.invisible, language),
        );
        self.centre(attribute_captions(twin, &twin.men, language));
        self.centre(&posed.captions);
        self.centre(option_captions(twin, language));
        if let Some(grid) = twin.options.write_grid.then(|| scene.draw_grid()).flatten() {
            let _ = write!(self.out, "\n{grid}");
        }
    }
}
