//! Conditions that can never hold.

use std::collections::HashSet;

use super::{LintContext, Written, keyword_index::Giver};
use crate::defs::{Catalog, Condition, Keyword, StateTag, Unit};

/// Every way of having the keywords is tried, so a condition with more of them is let be.
const MOST_KEYWORDS: usize = 8;
/// What is known of one bearer. It is empty for a Flag that may be any.
#[derive(Default)]
pub(super) struct Known {
    /// What messages call it.
    noun: &'static str,
    /// The keywords that it cannot be without.
    always: Vec<Keyword>,
    /// The only keywords that it can get from each of these givers.
    limits: Vec<(Giver, HashSet<Keyword>)>,
    /// It can have a ranged attack.
    pub can_shoot: bool,
    /// The state tags that its rules never give.
    pub switched_off: Vec<StateTag>,
}

impl Known {
    /// For a stance, a formation or a terrain, whose own keywords hold whenever its modifiers count.
    pub fn within(noun: &'static str, giver: Giver, keywords: &[Keyword]) -> Self {
        let limits = vec![(giver, keywords.iter().copied().collect())];
        Self { noun, always: keywords.to_vec(), limits, ..Self::default() }
    }

    /// With whatever gear a campaign might give it.
    pub fn of_unit(unit: &Unit, catalog: &Catalog) -> Self {
        let items: Vec<_> = catalog.items.all_sound().filter(|item| unit.kit.can_use(item)).collect();
        let skills = catalog.skills.all_sound().filter(|skill| unit.kit.can_learn(skill));
        let gear = items.iter().flat_map(|item| &item.keywords).chain(skills.flat_map(|skill| &skill.keywords));
        let weapons = unit.attacks.iter().chain(items.iter().flat_map(|item| &item.attack));
        let spells = unit.abilities.iter().flat_map(|id| &catalog.abilities[*id].harm);
        let unarmed = catalog.rules.all_sound().flat_map(|rules| &rules.unarmed);
        let attacks = weapons.clone().chain(spells).chain(unarmed).flat_map(|attack| &attack.keywords);

        let mut known = Self::within("this unit", Giver::Unit, &unit.keywords);
        known.always.retain(|keyword| *keyword != Keyword::new("Shield"));
        known.limits.push((Giver::Gear, gear.copied().collect()));
        known.limits.push((Giver::Attack, attacks.copied().collect()));
        known.can_shoot = weapons.into_iter().any(|attack| !attack.is_melee());
        known
    }

    /// Of its opponents, who fight under the same rules.
    pub fn of_others(&self) -> Self {
        Self { switched_off: self.switched_off.clone(), ..Self::default() }
    }
}

/// Whom a condition is about.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    /// What it can get keywords from.
    pub givers: &'a [Giver],
    pub known: &'a Known,
    /// What to do about a keyword that it cannot have.
    pub help: &'a str,
}

/// A keyword in a condition, and the strengths that the subject can have it at.
struct Term {
    keyword: Keyword,
    word: String,
    strengths: &'static [f64],
    /// Why it cannot be either had or lacked, if it cannot: a cause and its help.
    limit: Option<(String, String)>,
}

fn words_in(written: Written) -> Vec<String> {
    let items = written.items();
    let own = Some(written.label()).filter(|word| !word.is_empty());
    items.into_iter().flat_map(words_in).chain(own).collect()
}

/// Whether any keyword in it can be had in part, which scales its modifier down.
pub(super) fn can_fade(written: Written) -> bool {
    words_in(written).iter().any(|word| StateTag::of(Keyword::new(word)).is_some_and(StateTag::is_partial))
}

impl Subject<'_> {
    fn term(self, context: &LintContext, word: String) -> Term {
        let keyword = Keyword::new(&word);
        let tag = StateTag::of(keyword);
        let namespace = if self.givers == [Giver::Terrain] { self.givers } else { Giver::OF_AN_ATTACKER };
        let anywhere = context.keywords.givers(keyword, namespace);
        let givers = context.keywords.givers(keyword, self.givers);
        let is_ruled_out =
            |giver: &Giver| self.known.limits.iter().any(|(limited, own)| limited == giver && !own.contains(&keyword));
        let section = tag.filter(|tag| self.known.switched_off.contains(tag)).and_then(StateTag::section);
        let never = |cause: String, help: &str| (&[0.0][..], Some((cause, help.to_owned())));
        // A keyword that nothing has at all gets its warning from the keyword lint.
        let (strengths, limit) = if anywhere.is_empty() {
            (&[0.0, 1.0][..], None)
        } else if givers.is_empty() {
            let cause = match self.givers {
                [Giver::Status] => format!("no status has the id or keyword `{word}`"),
                [Giver::Unit, ..] if self.givers.len() <= 2 => format!("no unit has the keyword `{word}`"),
                _ => format!("a Flag has `{word}` only while it makes an attack"),
            };
            never(cause, self.help)
        } else if self.known.always.contains(&keyword)
            && self.known.limits.iter().any(|(giver, _)| givers.contains(giver))
        {
            (&[1.0][..], Some((format!("{} always has `{word}`", self.known.noun), self.help.to_owned())))
        } else if givers.iter().all(is_ruled_out) {
            never(format!("{} never has `{word}`", self.known.noun), self.help)
        } else if let Some(section) = section
            && givers.iter().all(|giver| giver.is_tag())
        {
            never(format!("these rules never give `{word}`"), &format!("switch it on with `{section}: ()`"))
        } else if tag.is_some_and(StateTag::is_partial) {
            (&[0.0, 0.5, 1.0][..], None)
        } else {
            (&[0.0, 1.0][..], None)
        };
        Term { keyword, word, strengths, limit }
    }

    /// Why the condition never holds of it, if it never does: a cause and its help.
    pub fn problem(self, context: &LintContext, written: Written) -> Option<(String, String)> {
        written.node?;
        let mut seen = HashSet::new();
        let mut words = words_in(written);
        words.retain(|word| seen.insert(Keyword::new(word)));
        if words.len() > MOST_KEYWORDS {
            return None;
        }
        let terms: Vec<_> = words.into_iter().map(|word| self.term(context, word)).collect();
        let pairs = (0..terms.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
        let is_exclusive = |(one, other): &(usize, usize)| {
            context.keywords.are_exclusive(terms[*one].keyword, terms[*other].keyword, self.givers)
        };
        let exclusive: Vec<_> = pairs.filter(is_exclusive).collect();
        let condition: Condition = written.reread().read();
        if can_hold(&condition, &terms, &exclusive, &mut Vec::new()) {
            return None;
        }
        let to_blame = if can_hold(&condition, &terms, &[], &mut Vec::new()) { exclusive.first() } else { None };
        let both = to_blame.map(|(one, other)| {
            let cause = format!("nothing has both `{}` and `{}` at once", terms[*one].word, terms[*other].word);
            (cause, "`Any([..])` holds when either does".to_owned())
        });
        let contradiction = || ("it contradicts itself, or is empty".into(), "see what each part asks for".into());
        let (cause, help) =
            both.or_else(|| terms.into_iter().find_map(|term| term.limit)).unwrap_or_else(contradiction);
        Some((format!("this condition never holds: {cause}"), help))
    }

    pub fn check(self, context: &LintContext, written: Written) {
        written.warn_unless_inherited(self.problem(context, written));
    }
}

/// Tries each strength for the terms after those in `chosen`.
fn can_hold(condition: &Condition, terms: &[Term], exclusive: &[(usize, usize)], chosen: &mut Vec<f64>) -> bool {
    let Some(term) = terms.get(chosen.len()) else {
        let strength = |keyword, _| terms.iter().position(|term| term.keyword == keyword).map_or(0.0, |at| chosen[at]);
        let is_possible = exclusive.iter().all(|(one, other)| chosen[*one] == 0.0 || chosen[*other] == 0.0);
        return is_possible && condition.strength(&strength) > 0.0;
    };
    term.strengths.iter().any(|strength| {
        chosen.push(*strength);
        let holds = can_hold(condition, terms, exclusive, chosen);
        chosen.pop();
        holds
    })
}

/// For the `only_for` of a formation, an item or a skill. Only a formation counts what gear gives.
pub(super) fn check_only_for(context: &LintContext, file: Written, givers: &[Giver]) {
    let help = "`only_for` looks only at a unit's own `keywords`";
    Subject { givers, known: &Known::default(), help }.check(context, file.get("only_for"));
}
