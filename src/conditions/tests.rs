//! Every rule at work: on its own example, and beside another rule in random positions.

use super::{Entry, Param, all_entries};
use crate::language::Group;
use crate::solve::Settings;
use crate::{input, transcript};

/// The play of a problem, or why it is refused.
fn play(commands: &str, plain: bool) -> Result<String, String> {
    let text = format!("BeginProblem\n{commands}\nOption NoBoard\nEndProblem\n");
    let case = input::read(input::Lines::of_text(&text), input::Format::Popeye).next().expect("one problem");
    let settings = Settings { memory: 1 << 20, plain, ..Default::default() };
    let page = case
        .problem
        .and_then(|problem| transcript::whole(&problem, &settings))
        .map_err(|fault| format!("{fault:?}"))?;
    Ok(page.lines().filter(|line| line.starts_with(' ')).map(str::trim).collect::<Vec<_>>().join(" | "))
}

/// The example without its rule: an attribute's keyword is left out, or else the last command.
fn without_rule(entry: &Entry) -> String {
    let (earlier, last) = entry.example.rsplit_once('\n').expect("an example has several commands");
    match entry.name {
        "MarinePawn" => entry.example.replace("MP", "P"),
        name if last.starts_with("Pieces") && last.contains(name) => entry.example.replace(name, ""),
        _ => earlier.to_owned(),
    }
}

#[test]
fn every_keyword_is_a_condition() {
    let unknown = Group::Condition.keywords().map(|keyword| keyword.name()).filter(|name| super::find(name).is_none());
    assert_eq!(unknown.collect::<Vec<_>>(), ["CURRENTLYUNUSED", "Dummy"]);
}

#[test]
fn every_rule_changes_the_answer_of_its_example() {
    let mut answers = String::new();
    for entry in all_entries() {
        assert!(!entry.example.is_empty(), "{} has no example", entry.name);
        let answer = play(entry.example, false).unwrap();
        assert_ne!(Ok(&answer), play(&without_rule(entry), false).as_ref(), "{}", entry.name);
        assert_eq!(Ok(&answer), play(entry.example, true).as_ref(), "{}", entry.name);
        answers += &format!("{}\n    {answer}\n", entry.example.replace('\n', "; "));
    }
    insta::assert_snapshot!(answers);
}

#[test]
fn two_dialects_of_one_condition_are_refused() {
    let mut tried = 0;
    for entry in all_entries() {
        let words =
            entry.params.iter().filter_map(|param| if let Param::Word(word) = param { Some(*word) } else { None });
        let [first, .., last] = words.filter(|word| word.starts_with("Type")).collect::<Vec<_>>()[..] else { continue };
        let fault =
            play(&format!("{}\nCondition {} {first} {last}", entry.example, entry.name), false).expect_err(entry.name);
        assert!(fault.contains("cannot be both"), "{fault}");
        tried += 1;
    }
    assert!(tried >= 8);
}

#[test]
fn kings_oscillate_for_a_side_that_is_named_after_swapping_kings() {
    let answer =
        |rules| play(&format!("Stipulation ~1\nPieces White Ka1 Black Kf7\nCondition {rules}"), false).unwrap();
    assert!(answer("SwappingKings WhiteOscillatingKings").contains("1.Ka1-a2[Kf7<->Ka2]"));
    assert!(answer("WhiteOscillatingKings SwappingKings").contains("1.Ka1-a2 !"));
}

#[test]
fn both_oscillating_kings_need_contact() {
    let answer =
        |men| play(&format!("Stipulation ~1\nPieces {men}\nCondition KoeKo WhiteOscillatingKings"), false).unwrap();
    assert_eq!(answer("White Kh8 Pg6 Black Kb2"), "");
    let answer = answer("White Kh8 Pg6 Black Kb2 Pa3");
    assert!(answer.contains("1.Kh8-g7") && !answer.contains("1.Kh8-g8"), "{answer}");
}

/// The rook could not take on f7, as f1 is occupied. So under KoeKo it does not observe the queen.
#[test]
fn an_observation_on_trial_meets_the_veto_of_every_rule() {
    let position = "Stipulation +1\nPieces White Kd2 Rf2 Qf7 Sf1 Black Kg8 Pg3 Ph7 Pe7\nCondition CentralChess KoeKo";
    for plain in [false, true] {
        assert_eq!(play(position, plain).unwrap().matches('+').count(), 3);
        assert_eq!(play(&format!("{position} MirrorFileImmunChess"), plain).unwrap(), "");
    }
}

/// A white king is tried on e8 while the move of the rook from a8 is still being played.
#[test]
fn no_capture_goes_by_castling_with_a_rook_that_has_just_left() {
    let problem = "Stipulation ~1\nPieces White Ph2 Black Ka1 Ra8\nOption NoWk HalfDuplex\n\
                   Condition Make&TakeChess RepublicanChess Type1";
    let answer = play(problem, false).unwrap();
    assert!(answer.contains("1.Ra8-a7"), "{answer}");
    assert_eq!(answer, play(problem, true).unwrap());
}

/// Check is found among the enemy's moves, and in AntiMarsCirce these include castlings from any square.
#[test]
fn the_test_for_check_ends_where_both_sides_could_castle() {
    let problem = "Stipulation ~1\nPieces White Ke4 Black Kg1 Neutral Rf6\nCondition DangerCirce AntiMarsCirce";
    let answer = play(problem, false).unwrap();
    assert!(answer.contains("1.Ke4-e1-d2"), "{answer}");
    assert!(!answer.contains("0-0"), "the neutral rook would check from d1: {answer}");
    assert_eq!(answer, play(problem, true).unwrap());
}

#[test]
fn a_castling_with_a_reborn_rook_is_listed_after_the_first_move() {
    let problem = "Stipulation h+1\nPieces White Ke1 Rh5 Black Kf8 Pg7\nCondition AntiMarsCirce";
    let answer = play(problem, false).unwrap();
    assert_eq!(answer.matches("[wRh5->h1]0-0 +").count(), 3, "{answer}");
    assert_eq!(answer, play(problem, true).unwrap());
}

/// Kings and a few men, of which some are fairy men, neutral, or bear an attribute.
fn random_men(rng: &mut fastrand::Rng) -> String {
    let mut squares: Vec<String> =
        ('a'..='h').flat_map(|file| (1..=8).map(move |rank| format!("{file}{rank}"))).collect();
    rng.shuffle(&mut squares);
    let pick = |rng: &mut fastrand::Rng, group: Group| rng.choice(group.keywords().collect::<Vec<_>>()).unwrap().name();
    let mut men = format!("Pieces White K{} Black K{}", squares[0], squares[1]);
    for square in &squares[2..rng.usize(5..9)] {
        let colour = ["White", "White", "White", "White", "Black", "Black", "Black", "Neutral"][rng.usize(..8)];
        let attribute = if rng.u8(..12) == 0 { pick(rng, Group::Attribute) } else { "" };
        let code =
            if rng.u8(..4) == 0 { pick(rng, Group::Walk) } else { ["q", "q", "r", "b", "s", "p"][rng.usize(..6)] };
        men += &format!(" {colour} {attribute} {code}{square}");
    }
    men
}

/// Solves random problems under random pairs of rules both ways.
#[test]
fn shortcuts_change_no_answer_under_pairs_of_rules() {
    const STIPULATIONS: [&str; 9] = ["#1", "h#1", "h#1", "h+1", "h=1", "s#1", "ser-#2", "ser-+2", "ser-h#2"];
    let rounds = crate::solve::rounds(1500).end;
    let conditions: Vec<&str> = all_entries()
        .filter_map(|entry| entry.example.lines().last())
        .filter(|line| line.starts_with("Condition"))
        .collect();
    let mut solved = 0;
    for seed in 0..rounds {
        let mut rng = fastrand::Rng::with_seed(seed);
        let [first, second] = [(); 2].map(|()| rng.choice(&conditions).unwrap());
        let problem =
            format!("Stipulation {}\n{}\n{first}\n{second}", rng.choice(STIPULATIONS).unwrap(), random_men(&mut rng));
        // With rebirths, one series of captures can have more outcomes than any search could visit.
        if problem.contains("SeriesCapture")
            && ["Circe", "PWC", "April", "Parrain", "Ghost", "Haunted"].iter().any(|name| problem.contains(name))
        {
            continue;
        }
        let answers = std::panic::catch_unwind(|| [false, true].map(|plain| play(&problem, plain)));
        let [answer, plain] = answers.unwrap_or_else(|_| panic!("{problem}"));
        assert_eq!(answer, plain, "{problem}");
        solved += u64::from(answer.is_ok_and(|play| !play.is_empty()));
    }
    assert!(solved > rounds / 20, "only {solved} of the problems have a solution");
}
