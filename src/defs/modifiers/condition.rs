//! What must be true of some keywords.

use bevy::reflect::{Reflect, Typed};
use serde::{Deserialize, Serialize};

use super::clauses::{About, word_condition};
use crate::{
    defs::{Asks, Keyword, Namespace, Party, StateTag, TagSet},
    files::{CustomForm, CustomValue, Value, ValueReader, WrittenAs, custom, link_to},
};

/// A condition on who may have something.
#[derive(Reflect, Debug, Serialize, Deserialize)]
#[reflect(@custom::<Self>())]
pub(crate) struct Limit {
    condition: Condition,
    /// As a player would say it.
    pub words: String,
}

impl Limit {
    pub fn admits(&self, party: &dyn Party) -> bool {
        self.condition.is_met_by(party)
    }
}

impl CustomValue for Limit {
    fn holds() -> String {
        Condition::holds()
    }

    fn forms() -> Vec<CustomForm> {
        Condition::forms()
    }

    fn read(value: ValueReader) -> Option<Self> {
        Some(Self { condition: Condition::parse(value), words: word_condition(value, About::Anyone) })
    }
}

/// What must be true of some keywords.
#[derive(Reflect, Clone, Debug, Serialize, Deserialize)]
#[reflect(@custom::<Self>())]
pub(crate) enum Condition {
    /// It has this keyword.
    #[reflect(@WrittenAs(r#""Cavalry""#))]
    Has(Keyword, #[reflect(ignore)] Option<StateTag>),
    /// Every one of these conditions holds.
    #[reflect(@WrittenAs("All([..])"))]
    All(#[reflect(ignore)] Vec<Condition>),
    /// At least one does.
    #[reflect(@WrittenAs("Any([..])"))]
    Any(#[reflect(ignore)] Vec<Condition>),
    /// This one does not.
    #[reflect(@WrittenAs("Not(..)"))]
    Not(#[reflect(ignore)] Box<Condition>),
}

impl Condition {
    pub fn is_met_by(&self, party: &dyn Party) -> bool {
        self.strength(&|keyword, tag| party.has(keyword, tag)) > 0.0
    }

    /// From 0 to 1, since a keyword may be fading. `has` gives the strength of one.
    pub fn strength(&self, has: &impl Fn(Keyword, Option<StateTag>) -> f64) -> f64 {
        match self {
            Self::Has(keyword, tag) => has(*keyword, *tag),
            Self::All(parts) => {
                parts.iter().fold(1.0, |least, part| if least == 0.0 { 0.0 } else { part.strength(has).min(least) })
            }
            Self::Any(parts) => parts.iter().map(|part| part.strength(has)).fold(0.0, f64::max),
            Self::Not(inner) => 1.0 - inner.strength(has),
        }
    }

    /// It cannot hold for one who has none of these. The set is empty if there are no such tags.
    pub fn needs(&self) -> TagSet {
        let none = TagSet::default();
        match self {
            Self::Has(_, tag) => tag.iter().copied().collect(),
            Self::All(parts) => parts.iter().map(Self::needs).find(|needs| *needs != none).unwrap_or(none),
            Self::Any(parts) => {
                let union = |all: TagSet, needs: TagSet| (needs != none).then(|| all.union(needs));
                parts.iter().map(Self::needs).try_fold(none, union).unwrap_or(none)
            }
            Self::Not(_) => none,
        }
    }

    /// Whether it names a state tag of an attack, such as `Flank`.
    pub fn asks_how_an_attack_comes(&self) -> bool {
        match self {
            Self::Has(_, tag) => tag.is_some_and(|tag| tag as usize >= StateTag::OF_A_FLAG),
            Self::All(parts) | Self::Any(parts) => parts.iter().any(Self::asks_how_an_attack_comes),
            Self::Not(inner) => inner.asks_how_an_attack_comes(),
        }
    }

    fn parse(value: ValueReader) -> Self {
        match value.node.map(|node| &node.value) {
            Some(Value::Scalar) => {
                let keyword =
                    Keyword::read_asked(value, value.attribute::<Asks>().map_or(Namespace::Flags, |asks| asks.0));
                Self::Has(keyword, StateTag::of(keyword))
            }
            Some(Value::Tuple { name: Some(_), items }) if let [inner] = &items[..] => {
                let inner = value.child(inner);
                match value.variant(&["All", "Any", "Not"]) {
                    Some("All") => Self::All(inner.list(Self::parse)),
                    Some("Any") => Self::Any(inner.list(Self::parse)),
                    Some(_) => Self::Not(Box::new(Self::parse(inner))),
                    None => Self::default(),
                }
            }
            _ => {
                let help = "a condition is a keyword such as \"Cavalry\", or `All([..])`, `Any([..])` or `Not(..)` of conditions";
                value.error_with_help(format!("`{}` must be a condition", value.name), help);
                Self::default()
            }
        }
    }
}

/// It never holds.
impl Default for Condition {
    fn default() -> Self {
        Self::Any(Vec::new())
    }
}

impl CustomValue for Condition {
    fn holds() -> String {
        link_to(Self::type_info())
    }

    fn forms() -> Vec<CustomForm> {
        let list = Vec::<Self>::type_info();
        vec![
            CustomForm::Keyword,
            CustomForm::Wrapper("All", list),
            CustomForm::Wrapper("Any", list),
            CustomForm::Wrapper("Not", Self::type_info()),
        ]
    }

    fn read(value: ValueReader) -> Option<Self> {
        Some(Self::parse(value))
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;
    use crate::files::{DiagnosticSink, Source, parse_tree};

    const WORDS: [&str; 4] = ["a", "b", "Tired", "Flank"];

    fn limit(text: &str) -> Limit {
        let node = parse_tree(&Source::new(String::new(), text.into()), &DiagnosticSink::default());
        ValueReader::new(node.as_ref(), "only").read()
    }

    fn random_condition(rng: &mut Pcg32, depth: u32) -> Condition {
        let parts = |rng: &mut Pcg32| (0..rng.random_range(0..4)).map(|_| random_condition(rng, depth - 1)).collect();
        match if depth == 0 { 0 } else { rng.random_range(0..4) } {
            0 => {
                let keyword = Keyword::new(WORDS[rng.random_range(0..WORDS.len())]);
                Condition::Has(keyword, StateTag::of(keyword))
            }
            1 => Condition::All(parts(rng)),
            2 => Condition::Any(parts(rng)),
            _ => Condition::Not(Box::new(random_condition(rng, depth - 1))),
        }
    }

    fn holds(condition: &Condition, keywords: &[Keyword]) -> bool {
        match condition {
            Condition::Has(keyword, _) => keywords.contains(keyword),
            Condition::All(parts) => parts.iter().all(|part| holds(part, keywords)),
            Condition::Any(parts) => parts.iter().any(|part| holds(part, keywords)),
            Condition::Not(inner) => !holds(inner, keywords),
        }
    }

    #[test]
    fn a_condition_is_read_with_its_words() {
        let limit = limit(r#"All(["Infantry", Not(Any(["Shield", "Undead"]))])"#);
        assert_eq!(limit.words, "infantry, except the undead and those with shields");
        assert!(limit.admits(&vec![Keyword::new(" INFANTRY ")]));
        assert!(!limit.admits(&vec![Keyword::new("Infantry"), Keyword::new("Undead")]));
    }

    #[test]
    fn a_keyword_of_a_situation_is_known_as_one() {
        assert!(matches!(limit(r#""charging""#).condition, Condition::Has(_, Some(StateTag::Charging))));
        assert!(matches!(limit(r#""Cavalry""#).condition, Condition::Has(_, None)));
    }

    #[test]
    fn with_whole_keywords_it_is_plain_logic() {
        let mut rng = Pcg32::seed_from_u64(3);
        for _ in 0..1000 {
            let condition = random_condition(&mut rng, 3);
            let keywords: Vec<_> = WORDS.iter().filter(|_| rng.random()).map(|word| Keyword::new(word)).collect();
            assert_eq!(condition.is_met_by(&keywords), holds(&condition, &keywords), "{condition:?}");
        }
    }

    #[test]
    fn it_never_holds_for_one_who_lacks_the_tags_that_it_needs() {
        let mut rng = Pcg32::seed_from_u64(5);
        let mut ruled_out = 0;
        for _ in 0..1000 {
            let condition = random_condition(&mut rng, 3);
            let keywords: Vec<_> = WORDS.iter().filter(|_| rng.random()).map(|word| Keyword::new(word)).collect();
            let tags: TagSet = keywords.iter().filter_map(|keyword| StateTag::of(*keyword)).collect();
            assert!(tags.meets(condition.needs()) || !holds(&condition, &keywords), "{condition:?}");
            ruled_out += u32::from(!tags.meets(condition.needs()));
        }
        assert!(ruled_out > 100, "only {ruled_out} were ruled out");
    }

    #[test]
    fn with_fading_keywords_de_morgans_law_holds() {
        let mut rng = Pcg32::seed_from_u64(4);
        let not = |condition: &Condition| Condition::Not(Box::new(condition.clone()));
        for _ in 0..1000 {
            let strengths = WORDS.map(|word| (Keyword::new(word), f64::from(rng.random_range(0..=8)) / 8.0));
            let has = |keyword, _| strengths.iter().find(|(other, _)| *other == keyword).unwrap().1;
            let parts = vec![random_condition(&mut rng, 2), random_condition(&mut rng, 2)];
            let any_not = Condition::Any(parts.iter().map(not).collect()).strength(&has);
            assert_eq!(not(&Condition::All(parts)).strength(&has), any_not);
            assert!((0.0..=1.0).contains(&any_not));
        }
    }
}
