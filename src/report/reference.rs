//! The manual's entries for conditions and men, made from their registries.

use super::diagram::Sheet;
use crate::board::{Cell, Cells};
use crate::conditions::{self, Entry, Param};
use crate::language::{Group, Language};
use crate::piece::{Army, Ground, Kind, Mode, Side};
use std::fmt::Write;

/// The width to which prose is broken.
const WIDTH: usize = 100;

pub(super) fn wrapped(text: &str) -> String {
    let (mut lines, mut line) = (String::new(), String::new());
    for word in text.split_whitespace() {
        if !line.is_empty() && line.chars().count() + word.chars().count() >= WIDTH {
            lines += &(std::mem::take(&mut line) + "\n");
        }
        line += &format!("{}{word}", if line.is_empty() { "" } else { " " });
    }
    lines + &line + "\n"
}

/// The conditions, and the rules of attributes and of some men, in the order of their names.
fn entries() -> Vec<&'static Entry> {
    let mut entries: Vec<&Entry> = conditions::all_entries().collect();
    entries.sort_by_key(|entry| entry.name.to_lowercase());
    entries
}

/// Each keyword with the first sentence of its rule.
pub fn condition_list() -> String {
    let line = |entry: &Entry| {
        let rule = entry.rule.split_whitespace().collect::<Vec<_>>().join(" ");
        format!("{:28} {}\n", entry.name, rule.split_inclusive(". ").next().unwrap_or_default().trim_end())
    };
    entries().into_iter().filter(|entry| entry.is_condition).map(line).collect()
}

pub fn invisible_men() -> String {
    let rule = "`Pieces TotalInvisible n` adds n orthodox men of which neither square nor kind nor colour is known.
        A missing king is one of them. A move is legal if all the play is legal for some way of placing them, and it
        mates only if it does so for every such way. A man becomes visible once its square, kind and colour are certain.
        It is solved in h#, h= and h+, with orthodox and neutral men and with holes.";
    format!("TotalInvisible\n\n{}", wrapped(rule))
}

/// The modalities of the Circe family, as plain text that is Markdown too.
fn modalities_body() -> String {
    let mut text = wrapped(
        "These words may follow Circe, AntiCirce, MarsCirce and their kin. A condition refuses one that has no meaning \
         for it. Where a man is not reborn, as under MarsCirce, the square on which it stands serves as the capture square.",
    );
    for aspect in conditions::ASPECTS {
        let _ = write!(text, "\n{}:\n\n", aspect.question);
        for (name, meaning) in aspect.modalities {
            let mut others =
                [Language::French, Language::German].map(|language| Group::Modality.spell(name, language)).to_vec();
            others.dedup();
            others.retain(|other| other != name);
            let others = if others.is_empty() { String::new() } else { format!(" (`{}`)", others.join("`, `")) };
            text += &(wrapped(&format!("- `{name}`{others}: {meaning}")).trim_end().replace('\n', "\n  ") + "\n");
        }
    }
    text
}

pub fn modalities() -> String {
    format!("Modalities\n\n{}", modalities_body())
}

/// The modality that a word of any language names in full.
pub fn modality(word: &str) -> Option<String> {
    let spells =
        |name| Language::ALL.iter().any(|&language| Group::Modality.spell(name, language).eq_ignore_ascii_case(word));
    conditions::ASPECTS.iter().find_map(|aspect| {
        let (name, meaning) = aspect.modalities.iter().find(|pair| spells(pair.0))?;
        let text = format!("A modality of Circe and its kin. {}: {meaning}", aspect.question);
        Some(format!("{name}\n\n{}\n`dawson explain modalities` lists them all.\n", wrapped(&text)))
    })
}

pub fn condition(entry: &Entry) -> String {
    format!("{}\n\n{}", entry.name, condition_body(entry))
}

/// Plain text that is Markdown too.
fn condition_body(entry: &Entry) -> String {
    let mut text = wrapped(entry.rule);
    for (group, what) in [(Group::Condition, "A condition"), (Group::Attribute, "An attribute of men")] {
        let is_one = group.keywords().any(|keyword| keyword.name() == entry.name);
        if is_one && (entry.is_condition || group == Group::Attribute) {
            let [french, german] =
                [Language::French, Language::German].map(|language| group.spell(entry.name, language));
            let _ = write!(text, "\n{what}: in French `{french}`, in German `{german}`.\n");
        }
    }
    if !entry.params.is_empty() {
        let params: Vec<String> = entry.params.iter().map(parameter).collect();
        text += &wrapped(&format!("May be followed by: {}.", params.join(", ")));
    }
    if !entry.example.is_empty() {
        let lines = std::iter::once("BeginProblem").chain(entry.example.lines()).chain(["EndProblem"]);
        text.push('\n');
        text.extend(lines.map(|line| format!("    {}\n", line.trim())));
    }
    text
}

fn parameter(param: &Param) -> String {
    match param {
        Param::Word(word) => format!("`{word}`"),
        Param::Modality => "modalities (see `dawson explain modalities`)".to_owned(),
        Param::Squares => "squares".to_owned(),
        Param::Kind | Param::KindAfter(_) => "codes of men".to_owned(),
        Param::Number => "a number".to_owned(),
        Param::Man => "a colour and a man on a square".to_owned(),
        Param::Text { shape, .. } => (*shape).to_owned(),
    }
}

/// The kinds in the order of their English codes.
fn kinds(army: &Army) -> Vec<Kind> {
    let mut kinds: Vec<Kind> = army.kinds().collect();
    kinds.sort_by_key(|&kind| army.species(kind).code(Language::English));
    kinds
}

pub fn piece_list() -> String {
    let army = Army::standard();
    let line = |kind| format!("{:3} {}\n", army.species(kind).code(Language::English), army.species(kind).name());
    kinds(&army).into_iter().map(line).chain(["TI  TotalInvisible\n".to_owned()]).collect()
}

const LEGEND: &str = "The diagram shows a white man among black men (`o`). It can move to `*`, captures the men marked `x`, and lands on `+` when it captures elsewhere.";

pub fn piece(army: &Army, kind: Kind) -> String {
    format!("{}\n\n{}\n{}", army.species(kind).name(), piece_body(army, kind), wrapped(LEGEND))
}

fn piece_body(army: &Army, kind: Kind) -> String {
    let [english, french, german] = Language::ALL.map(|language| army.species(kind).code(language));
    let diagram: String = moves_diagram(army, kind).lines().map(|line| format!("    {line}\n")).collect();
    // The moves of a few men depend on the others, and are a rule of their own.
    let rule = conditions::all_entries()
        .find(|entry| !entry.is_condition && entry.name.eq_ignore_ascii_case(army.species(kind).name()));
    let moves = rule.map_or(diagram, |entry| wrapped(entry.rule));
    format!("English `{english}`, French `{french}`, German `{german}`.\n\n{moves}")
}

/// The moves of a man from the middle of the board, among a few others that serve as hurdles and as prey.
fn moves_diagram(army: &Army, kind: Kind) -> String {
    let board = army.board();
    let cells = |names: &[&str]| names.iter().filter_map(|name| board.named(name)).collect::<Cells>();
    let others = cells(&["d6", "e5", "g4", "b2", "f3", "d7", "b5"]);
    let ground = Ground { filled: others, prey: others, foes: others, ..Ground::default() };
    let landings = |from: Cell| {
        let mut landings = Vec::new();
        army.walk(
            kind,
            Side::White,
            from,
            &Ground { filled: others | [from].into_iter().collect(), ..ground },
            Mode::Both,
            |landing| landings.push(landing),
        );
        landings
    };
    // A long leaper has no move from the middle.
    let starts = ["d4", "b3", "a1"].map(|name| board.named(name).expect("the board has these squares"));
    let from = starts.into_iter().find(|&from| !landings(from).is_empty()).unwrap_or(starts[0]);
    let mut sheet = Sheet::new(board);
    others.into_iter().for_each(|cell| sheet.put(cell, "o"));
    for landing in landings(from) {
        sheet.put(landing.to, if landing.victim.is_some() { "+" } else { "*" });
        landing.victim.into_iter().for_each(|victim| sheet.put(victim, "x"));
    }
    sheet.put(from, army.species(kind).code(Language::English));
    sheet.finish().lines().filter(|line| !line.starts_with('|')).map(|line| format!("{line}\n")).collect()
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub const GENERATED: &str = "Made from the program's own tables by `UPDATE_DOCS=1 cargo test --lib reference`.";

    pub fn assert_current(name: &str, page: &str) {
        let path = format!("{}/docs/{name}", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(&path, page).unwrap();
        }
        let stored = std::fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
        assert!(stored == page, "docs/{name} is out of date. {GENERATED}");
    }

    #[test]
    fn the_page_of_conditions_is_current() {
        let mut page =
            format!("# Conditions and attributes\n\n`dawson explain NAME` prints one of these entries.\n{GENERATED}\n");
        page += &format!("\n## Modalities\n\n{}", modalities_body());
        page.extend(entries().into_iter().map(|entry| format!("\n## {}\n\n{}", entry.name, condition_body(entry))));
        assert_current("conditions.md", &page);
    }

    #[test]
    fn the_page_of_pieces_is_current() {
        let army = Army::standard();
        let mut page = format!(
            "# Pieces\n\n`dawson explain CODE` prints one of these entries.\n{GENERATED}\n\n{}",
            wrapped(LEGEND)
        );
        page.extend(
            kinds(&army)
                .into_iter()
                .map(|kind| format!("\n## {}\n\n{}", army.species(kind).name(), piece_body(&army, kind))),
        );
        assert_current("pieces.md", &page);
    }

    #[test]
    fn the_schema_of_the_json_format_is_current() {
        let schema = schemars::schema_for!(crate::report::dossier::Dossier);
        assert_current("report.schema.json", &(serde_json::to_string_pretty(&schema).unwrap() + "\n"));
    }

    #[test]
    fn a_grasshopper_lands_behind_its_hurdles() {
        let army = Army::standard();
        insta::assert_snapshot!(moves_diagram(&army, army.coded("G", Language::English).unwrap()));
    }
}
