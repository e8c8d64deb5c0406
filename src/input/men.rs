//! Men as `Pieces`, `Forsyth` and `Define` give them.

use super::keywords;
use super::words::{self, Parsed, Word, Words};
use crate::board::Cell;
use crate::language::{Group, Language};
use crate::piece::{Army, Attrs, Kind, Owner, Piece};
use crate::problem::{Fault, Men, quoted};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{char, u32};
use nom::combinator::{opt, value};
use nom::sequence::preceded;

/// The longest code of a man: a hunter such as `RH/BH`.
const LONGEST_CODE: usize = 5;

/// The kind that a code stands for. A hunter `X/Y` joins the army when it is first named.
pub fn kind(code: &str, army: &mut Army, language: Language) -> Option<Kind> {
    match code.split_once('/') {
        None => army.coded(code, language),
        Some((_, home)) if home.contains('/') => None,
        Some((away, home)) => army.hunter(army.coded(away, language)?, army.coded(home, language)?).ok(),
    }
}

/// A word such as `Pb2a6`: a code and squares.
fn placed(word: &str, army: &mut Army, language: Language) -> Option<(Kind, Vec<Cell>)> {
    (1..=LONGEST_CODE).find_map(|cut| {
        let (code, squares) = word.split_at_checked(cut)?;
        let cells = words::squares(squares, army.board())?;
        Some((kind(code, army, language)?, cells))
    })
}

/// Takes a code and its squares, in one word or in two.
fn take_placed(words: &mut Words, army: &mut Army) -> Option<(Kind, Vec<Cell>)> {
    let language = words.language;
    words.take_if(|word| placed(word, army, language)).or_else(|| {
        let mut ahead = *words;
        ahead.peek_keyword(Group::Colour).name().is_none().then_some(())?;
        let kind = ahead.take_if(|code| kind(code, army, language))?;
        let cells = ahead.take_if(|word| words::squares(word, army.board()))?;
        *words = ahead;
        Some((kind, cells))
    })
}

/// What one `Pieces` command, or one twinning `Add`, brings.
#[derive(Default)]
pub struct Listed {
    pub men: Men,
    pub invisible: Option<u8>,
}

fn owner(colour: &str) -> Option<Owner> {
    match colour {
        "White" => Some(Owner::White),
        "Black" => Some(Owner::Black),
        "Neutral" => Some(Owner::Neutral),
        _ => None,
    }
}

fn attributes(words: &mut Words) -> Attrs {
    std::iter::from_fn(|| Attrs::named(words.keyword(Group::Attribute)?)).fold(Attrs::NONE, |all, one| all | one)
}

/// Reads colours, each with its attributes and its men.
pub fn read_list(words: &mut Words, army: &mut Army) -> Result<Listed, Fault> {
    let mut listed = Listed::default();
    let mut colour = Some(words.keyword(Group::Colour).ok_or_else(|| words.unknown("colour", &[Group::Colour]))?);
    while let Some(name) = colour {
        if let Some(owner) = owner(name) {
            let mut attrs = attributes(words);
            while let Some((kind, cells)) = take_placed(words, army) {
                listed.men.extend(cells.into_iter().map(|cell| (cell, Piece::new(kind, owner).with(attrs))));
                // A side has one royal man, so Popeye's files name the others without repeating the colour.
                attrs = attrs - Attrs::ROYAL;
            }
        } else {
            listed.invisible = Some(words.expect("the number of invisible men", |word| word.parse().ok())?);
        }
        colour = words.keyword(Group::Colour);
    }
    Ok(listed)
}

/// Takes a colour, attributes and a code with one square, if they come next.
pub fn take_one(words: &mut Words, army: &mut Army) -> Option<(Cell, Piece)> {
    let mut ahead = *words;
    let owner = owner(ahead.keyword(Group::Colour)?)?;
    let attrs = attributes(&mut ahead);
    let (kind, cells) = take_placed(&mut ahead, army)?;
    let [cell] = cells[..] else { return None };
    *words = ahead;
    Some((cell, Piece::new(kind, owner).with(attrs)))
}

/// Why the next word, which ends a list of men, is no man, if it looks like one.
pub fn explain(words: &Words, army: &Army) -> Option<Fault> {
    let word = words.peek()?;
    let text = word.text;
    let mut cuts = (1..=LONGEST_CODE).filter_map(|cut| text.split_at_checked(cut));
    let fault = if let Some((code, _)) = cuts.find(|(_, rest)| words::squares(rest, army.board()).is_some()) {
        let english = army.coded(code, Language::English).map(|kind| army.species(kind));
        let remedy = match english {
            Some(species) => format!("The {} is {} in this language.", species.name(), species.code(words.language)),
            None => "`dawson list pieces` names the codes.".to_owned(),
        };
        Fault::invalid(format!("unknown piece {} in {}", quoted(code), quoted(text))).with_remedy(remedy)
    } else if text.contains(|c: char| c.is_ascii_digit()) || text.len() <= 3 {
        let board = army.board();
        let last = board.cells().into_iter().max().map(|cell| board.name(cell))?;
        Fault::invalid(format!("{} is not a man with squares of the board", quoted(text)))
            .with_remedy(format!("Write a code and squares from a1 to {last}, as in Pa2b2."))
    } else {
        return None;
    };
    Some(words.blame(word, fault))
}

#[derive(Clone, Copy)]
enum ForsythItem<'a> {
    Slash,
    Gap(u32),
    Man(Option<Owner>, &'a str),
}

fn forsyth_item(text: &str) -> Parsed<'_, ForsythItem<'_>> {
    let sign = alt((value(Owner::White, char('+')), value(Owner::Black, char('-')), value(Owner::Neutral, char('='))));
    let code = alt((
        preceded(char('.'), take_while_m_n(2, 2, |c: char| c.is_ascii_alphanumeric())),
        take_while_m_n(1, 1, |c: char| c.is_ascii_alphabetic()),
    ));
    alt((
        value(ForsythItem::Slash, char('/')),
        u32.map(ForsythItem::Gap),
        (opt(sign), code).map(|(owner, code)| ForsythItem::Man(owner, code)),
    ))
    .parse(text)
}

/// Reads the argument of `Forsyth`. Slashes are optional, so one in a wrong place is only a doubt.
pub fn read_forsyth(words: &mut Words, army: &Army, doubt: &mut Option<Fault>) -> Result<Men, Fault> {
    words.expect("a position in Forsyth notation", Some)?;
    let (word, board) = (words.last(), army.board());
    let (files, ranks) = (board.files() as usize, board.ranks() as usize);
    let (mut men, mut passed, mut rest) = (Men::new(), 0_usize, word.text);
    while !rest.is_empty() {
        let here = Word { text: rest, start: word.span().end - rest.len() };
        let fault = |cause: String| words.blame(here, Fault::invalid(cause));
        let (after, item) =
            forsyth_item(rest).map_err(|_| fault(format!("{} is not Forsyth notation", quoted(rest))))?;
        let too_long = || fault(format!("the Forsyth notation goes beyond the board at {}", quoted(rest)));
        match item {
            ForsythItem::Slash if passed % files == 0 => {}
            ForsythItem::Slash => {
                let cause = format!(
                    "the rank before this does not have {files} squares; the squares are counted on regardless"
                );
                doubt.get_or_insert_with(|| fault(cause));
            }
            ForsythItem::Gap(gap) => passed = passed.saturating_add(gap as usize),
            ForsythItem::Man(owner, code) => {
                let kind =
                    army.coded(code, words.language).ok_or_else(|| fault(format!("unknown piece {}", quoted(code))))?;
                let cell = (passed < files * ranks)
                    .then(|| board.at((passed % files) as i8, (ranks - 1 - passed / files) as i8))
                    .flatten()
                    .ok_or_else(too_long)?;
                let by_case = if code.starts_with(char::is_lowercase) { Owner::Black } else { Owner::White };
                men.push((cell, Piece::new(kind, owner.unwrap_or(by_case))));
                passed += 1;
            }
        }
        rest = after;
    }
    Ok(men)
}

/// Reads `CODE NAME BETZA` and adds that man to the army.
pub fn read_definition(words: &mut Words, army: &mut Army) -> Result<(), Fault> {
    let is_code = |code: &&str| {
        code.len() <= 2 && code.bytes().all(|b| b.is_ascii_alphanumeric()) && code.as_bytes()[0].is_ascii_alphabetic()
    };
    let code = words.expect("a code of one letter, or of a letter and one more letter or digit", |word| {
        Some(word).filter(is_code)
    })?;
    let code_word = words.last();
    let name = words.expect("a name", Some)?;
    // Betza notation may hold commas, so only a blank ends it.
    let rest = words.rest().ok_or_else(|| words.expected("Betza notation"))?;
    let betza = rest.text.split_whitespace().next().unwrap_or_default().trim_end_matches([',', ';']);
    words.skip(betza.len());
    let taken = army.coded(code, words.language).is_some()
        || keywords::find(code, Group::Colour, words.language).name().is_some();
    if taken {
        return Err(words.blame(code_word, Fault::invalid(format!("the code {} has a meaning already", quoted(code)))));
    }
    army.define(code, name, betza, words.language).map(drop).map_err(|error| words.invalid(error.to_string()))
}
