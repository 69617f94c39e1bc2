//! A condition in English, such as "against cavalry who are charging" or "all but engines and monsters".

use super::vocabulary::{PartOfSpeech, look_up};
use crate::files::{Value, ValueReader};

/// Whom a condition is about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum About<'a> {
    /// The bearer: "while charging".
    Own,
    /// The other party, after this word: "against cavalry".
    Other(&'a str),
    /// The ground, after these words. Its keywords stay as they are written.
    Ground(&'a str),
    /// Who may have something: "infantry with spears".
    Anyone,
}

/// A condition as it is written.
enum WrittenCondition {
    Word(String),
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
}

/// One thing that must hold, or must not.
struct Phrase {
    part: PartOfSpeech,
    words: String,
    is_denied: bool,
}

/// Whatever is wrong with it has been reported already.
pub(super) fn word_condition(value: ValueReader, about: About) -> String {
    WrittenCondition::of(value).clause(about)
}

/// Such as "a, b or c".
fn list(words: &[&str], conjunction: &str) -> String {
    match words.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} {conjunction} {last}", others.join(", ")),
        _ => words.concat(),
    }
}

fn join(pieces: impl IntoIterator<Item = String>, between: &str) -> String {
    pieces.into_iter().filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join(between)
}

fn after(prefix: &str, words: String) -> String {
    if words.is_empty() { words } else { format!("{prefix} {words}").trim_start().to_owned() }
}

impl WrittenCondition {
    fn of(value: ValueReader) -> Self {
        let Some(Value::Tuple { name: Some(name), items }) = value.node.map(|node| &node.value) else {
            return Self::Word(value.scalar().unwrap_or_default());
        };
        match items.first().map(|inner| (inner, &inner.value)) {
            Some((_, Value::List(parts))) => {
                let parts = parts.iter().map(|part| Self::of(value.child(part))).collect();
                if name.ident() == "All" { Self::All(parts) } else { Self::Any(parts) }
            }
            Some((inner, _)) => Self::Not(Box::new(Self::of(value.child(inner)))),
            None => Self::All(Vec::new()),
        }
    }

    /// Adds the phrases that must all hold for it to hold, or for it to fail.
    fn gather(&self, about: About, is_denied: bool, phrases: &mut Vec<Phrase>) {
        let (part, words) = match (self, is_denied) {
            (Self::Not(inner), _) => return inner.gather(about, !is_denied, phrases),
            (Self::All(parts), false) | (Self::Any(parts), true) => {
                return parts.iter().for_each(|part| part.gather(about, is_denied, phrases));
            }
            (Self::Word(word), _) => match (look_up(word), about) {
                (_, About::Ground(_)) => (PartOfSpeech::Who, word.clone()),
                (Some((part, words)), _) => (part, words.into()),
                (None, About::Own) => (PartOfSpeech::State, word.clone()),
                (None, _) => (PartOfSpeech::Who, word.clone()),
            },
            (Self::Any(parts), false) => Self::alternatives(parts, about),
            (Self::All(_), true) if about == About::Own => (PartOfSpeech::Manner, self.clause(about)),
            (Self::All(_), true) => (PartOfSpeech::Who, self.clause(about.without_preposition())),
        };
        phrases.push(Phrase { part, words, is_denied });
    }

    fn alternatives(parts: &[Self], about: About) -> (PartOfSpeech, String) {
        let mut phrases = Vec::new();
        parts.iter().for_each(|part| part.gather(about, false, &mut phrases));
        let first = phrases.first().map_or(PartOfSpeech::Who, |phrase| phrase.part);
        let are_simple = phrases.len() == parts.len() && phrases.iter().all(|phrase| !phrase.is_denied);
        if are_simple && phrases.iter().all(|phrase| phrase.part == first) {
            return (first, list(&phrases.iter().map(|phrase| &*phrase.words).collect::<Vec<_>>(), "or"));
        }
        let are_nouns = about != About::Own && phrases.iter().all(|phrase| phrase.part != PartOfSpeech::Manner);
        let each = if are_nouns { about.without_preposition() } else { about };
        let clauses: Vec<_> = parts.iter().map(|part| part.clause(each)).collect();
        let clauses: Vec<_> = clauses.iter().map(String::as_str).collect();
        let words = if are_simple { list(&clauses, "or") } else { clauses.join(", or ") };
        (if are_nouns { PartOfSpeech::Who } else { PartOfSpeech::Manner }, words)
    }

    fn clause(&self, about: About) -> String {
        use PartOfSpeech::*;
        let mut phrases = Vec::new();
        self.gather(about, false, &mut phrases);
        let words_of = |part, is_denied| -> Vec<_> {
            let found = phrases.iter().filter(|phrase| phrase.part == part && phrase.is_denied == is_denied);
            found.map(|phrase| &*phrase.words).collect()
        };
        let held = |part| list(&words_of(part, false), "and");
        let denied = |part, conjunction| list(&words_of(part, true), conjunction);
        let manners = words_of(Manner, false).join(" ");

        let preposition = match about {
            About::Own => {
                let rule = [after("for", held(Who)), after("with", held(Gear)), manners, after("while", held(State))];
                let rule = join(rule.into_iter().chain([after("without", denied(Gear, "or"))]), " ");
                let exceptions = [
                    after("except for", denied(Who, "and")),
                    after("except", denied(Manner, "or")),
                    after("unless", denied(State, "or")),
                ];
                return join([rule].into_iter().chain(exceptions), ", ");
            }
            About::Other(word) | About::Ground(word) => word,
            About::Anyone => "",
        };
        let who = words_of(Who, false);
        let gear = |words: String| if about == About::Anyone { after("those with", words) } else { words };
        let (head, with) = match who.first() {
            Some(first) => ((*first).to_owned(), after("with", held(Gear))),
            None => (gear(held(Gear)), String::new()),
        };
        let qualities: Vec<_> = who.iter().skip(1).copied().chain(words_of(State, false)).collect();
        let stand_in = if !qualities.is_empty() {
            "those"
        } else if !manners.is_empty() && preposition == "against" {
            "attacks"
        } else {
            ""
        };
        let head = if head.is_empty() { stand_in.into() } else { head };
        let party = join([head, with, after("who are", list(&qualities, "and"))], " ");
        let rule = join([after(preposition, party), manners], if qualities.is_empty() { " " } else { ", " });

        let others = [gear(denied(Gear, "or")), after("those who are", denied(State, "or"))];
        let left_out = words_of(Who, true).into_iter().chain(others.iter().map(String::as_str));
        let left_out = list(&left_out.filter(|words| !words.is_empty()).collect::<Vec<_>>(), "and");
        let exception = match rule.is_empty() {
            true => after(preposition, after("all but", left_out)),
            false => after("except", after(preposition, left_out)),
        };
        join([rule, exception, after("except", denied(Manner, "or"))], ", ")
    }
}

impl About<'_> {
    fn without_preposition(self) -> Self {
        match self {
            Self::Other(_) => Self::Other(""),
            Self::Ground(_) => Self::Ground(""),
            other => other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::{DiagnosticSink, Source, parse_tree};

    #[test]
    fn conditions_read_as_english() {
        let (against, from) = (About::Other("against"), About::Other("from"));
        for (written, about, words) in [
            (r#"Not(Any(["Engine", "Monster", "Caster"]))"#, About::Anyone, "all but engines, monsters and casters"),
            (r#"All(["Infantry", Any(["Sword", "Axe"])])"#, About::Anyone, "infantry with swords or axes"),
            (r#"All(["Spear", "Shield"])"#, About::Anyone, "those with spears and shields"),
            (r#"All(["Charging", "Cavalry"])"#, against, "against cavalry who are charging"),
            (r#"Any(["Archer", "Caster", "Routing"])"#, against, "against archers, casters or those who are routing"),
            (r#"Any(["Flank", "Rear"])"#, against, "against attacks from the flank or from the rear"),
            (r#"Not(All(["Cavalry", "Charging"]))"#, against, "against all but cavalry who are charging"),
            (r#""Dragon""#, against, "against Dragon"),
            (r#"All(["Missile", "Ranged"])"#, from, "from missiles at range"),
            (r#"All(["Melee", Not("Charging")])"#, from, "in melee, except from those who are charging"),
            (r#"All(["Braced", "Spear", "Ahead"])"#, About::Own, "with spears straight ahead while braced"),
            (r#"All(["Engaged", Not("Routing")])"#, About::Own, "while in melee, unless routing"),
            (r#"Not(Not("Tired"))"#, About::Own, "while tired"),
            (
                r#"Any(["Surprised", All(["Rousing", "Engaged"])])"#,
                About::Own,
                "while surprised, or while getting up and in melee",
            ),
            (r#"Not(Any(["marsh", "Fire"]))"#, About::Ground("on"), "on all but marsh and Fire"),
        ] {
            let node = parse_tree(&Source::new(String::new(), written.into()), &DiagnosticSink::default());
            assert_eq!(word_condition(ValueReader::new(node.as_ref(), "only"), about), words);
        }
    }
}
